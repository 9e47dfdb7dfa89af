{#
    Joins two rows on their key, exactly, in a form that can use an index. Each side is read by `alias`, or by `sql`
    where it is the table itself. A key that is an expression cannot be qualified, so only one side may be a table.
#}
{% macro _same_key(keys, left, right, left_attribute='alias', right_attribute='alias', null_matches=false) %}
    {% set dialect = scd._dialect() %}
    {% set equals = '=' if keys | length == 1 and not null_matches else dialect.equals %}
    {% set tests = [] %}
    {% for key in keys %}
        {% set one = left ~ '.' ~ key[left_attribute] if key.name or left_attribute != 'sql' else key.sql %}
        {% set other = right ~ '.' ~ key[right_attribute] if key.name or right_attribute != 'sql' else key.sql %}
        {% set exact = scd._comparable(one, key.type) %}
        {% if exact != one and dialect.indexes_use_collation %}
            {% do tests.append('(' ~ one ~ ' ' ~ equals ~ ' ' ~ other ~ ')') %}
        {% endif %}
        {% do tests.append('(' ~ exact ~ ' ' ~ equals ~ ' ' ~ scd._comparable(other, key.type) ~ ')') %}
    {% endfor %}
    {{ return(tests | join(' and ')) }}
{% endmacro %}


{# For `group by` and `partition by`: the key's aliases, which stay selectable, and their exact forms. #}
{% macro _key_group(keys, prefix='') %}
    {% set forms = [] %}
    {% for key in keys %}
        {% do forms.append(prefix ~ key.alias) %}
    {% endfor %}
    {{ return((forms + scd._comparables(keys, prefix)) | unique(case_sensitive=true) | join(', ')) }}
{% endmacro %}


{# For `order by`: the same order on every engine, with nulls first. #}
{% macro _key_order(keys, prefix='') %}
    {% set terms = [] %}
    {% for form in scd._comparables(keys, prefix) %}
        {% do terms.extend(['(' ~ form ~ ') is not null', form] if keys | length > 1 else [form]) %}
    {% endfor %}
    {{ return(terms | join(', ')) }}
{% endmacro %}


{% macro _key_is_null(keys, prefix='') %}
    {{ return('(' ~ prefix ~ keys | map(attribute='alias') | join(' is null and ' ~ prefix) ~ ' is null)') }}
{% endmacro %}


{# The key as one text that no other key shares. Its parts are joined as dbt joins them, but escaped. #}
{% macro _key_text(keys, prefix='') %}
    {% set dialect = scd._dialect() %}
    {% if keys | length == 1 %}
        {{ return(dialect.text(prefix ~ keys[0].alias, keys[0].type)) }}
    {% endif %}
    {% set parts = [] %}
    {% for key in keys %}
        {% set text = dialect.text(prefix ~ key.alias, key.type) %}
        {% set escaped = text if key.type and key.type.kind == 'integer' else 'replace(replace(' ~ text ~ ", '^', '^^'), '|', '^|')" %}
        {% do parts.append('coalesce(' ~ escaped ~ ", '^0')") %}
    {% endfor %}
    {{ return('concat(' ~ parts | join(", '|', ") ~ ')') }}
{% endmacro %}


{# The dbt_scd_id of the version that starts at the UTC time `start`. #}
{% macro _version_id(keys, start, prefix='') %}
    {% set dialect = scd._dialect() %}
    {{ return(dialect.digest('concat(' ~ scd._key_text(keys, prefix) ~ ", '|', " ~ dialect.text(start, dialect.time_type) ~ ')')) }}
{% endmacro %}
