{# What a snapshot's config says of its table, whichever strategy writes it. check_cols is none for all columns. #}
{% macro _layout(node_config) %}
    {% set renamed = node_config.get('snapshot_meta_column_names') or {} %}
    {% set names = {} %}
    {% for role in ['scd_id', 'updated_at', 'valid_from', 'valid_to', 'is_deleted'] %}
        {% do names.update({role: scd._unquote(renamed.get('dbt_' ~ role) or 'dbt_' ~ role)}) %}
    {% endfor %}
    {% set surrogate_key = (node_config.get('meta') or {}).get('scd_surrogate_key') %}
    {% do names.update({'surrogate_key': scd._unquote(surrogate_key) if surrogate_key else none}) %}
    {% set sentinel = node_config.get('dbt_valid_to_current') %}
    {# YAML takes the quotes off a date, and SQL would subtract its parts. #}
    {% set is_bare_time = sentinel and modules.re.findall('^\\d{4}-\\d\\d-\\d\\d[ T\\d:.]*$', sentinel | string) %}
    {{ return({
        'unique_key': node_config.get('unique_key'),
        'check_cols': none if node_config.get('check_cols') in [none, 'all', ['all']] else scd._as_list(node_config.get('check_cols')),
        'names': names,
        'sentinel': "'" ~ sentinel ~ "'" if is_bare_time else sentinel,
        'hard_deletes': node_config.get('hard_deletes') or ('invalidate' if node_config.get('invalidate_hard_deletes') else 'ignore')
    }) }}
{% endmacro %}
