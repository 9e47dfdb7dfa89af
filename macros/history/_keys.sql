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


{# The key as one text that no other key shares. #}
{% macro _key_text(keys, prefix='') %}
    {% set dialect = scd._dialect() %}
    {% set parts = [] %}
    {% for key in keys %}
        {% set text = dialect.text(prefix ~ key.alias, key.type) %}
        {% do parts.append(text if keys | length == 1 else
            'case when ' ~ prefix ~ key.alias ~ " is null then '-' else concat(length(" ~ text ~ "), ':', " ~ text ~ ') end'
        ) %}
    {% endfor %}
    {{ return(parts[0] if keys | length == 1 else 'concat(' ~ parts | join(', ') ~ ')') }}
{% endmacro %}


{# A version's dbt_scd_id. `start_text` is its start, in the form of the dialect's time_text. #}
{% macro _version_id(keys, start_text, prefix='') %}
    {{ return(scd._dialect().digest('concat(' ~ scd._key_text(keys, prefix) ~ ", '|', " ~ start_text ~ ')')) }}
{% endmacro %}
