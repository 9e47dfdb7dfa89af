{# The scd_ keys of `meta`, without their prefix. #}
{% macro _options(node_config, problems) %}
    {% set lists = ['ignore', 'type_0', 'type_1', 'delete_scope', 'dedupe_by'] %}
    {% set texts = ['surrogate_key', 'deleted_when', 'extract_time', 'event_time'] %}
    {% set known = lists + texts + ['max_delete_fraction'] %}
    {% set meta = node_config.get('meta') or {} %}

    {% for key in meta if (key | string | lower)[:4] in ['scd', 'scd_', 'scd-', 'scd.'] and not (key[:4] == 'scd_' and key[4:] in known) %}
        {% do problems.append(
            key ~ ' is a variable for one run. Pass it with --vars, not in meta.' if key[4:] in ['as_of', 'dry_run', 'allow_mass_delete']
            else "meta has '" ~ key ~ "', which is no option. The options are scd_" ~ known | sort | join(', scd_') ~ '.'
        ) %}
    {% endfor %}
    {% for key in node_config if key.startswith('scd_') %}
        {% do problems.append(key ~ ' is set outside meta, where it has no effect. Write meta: {' ~ key ~ ': ...}.') %}
    {% endfor %}

    {% set options = {} %}
    {% for name in lists + texts %}
        {% set value = meta.get('scd_' ~ name) %}
        {% set entries = scd._as_list(value) if name in lists else [value] if value is not none else [] %}
        {% set is_valid = entries | select('string') | select | list == entries %}
        {% if not is_valid %}
            {% do problems.append(
                'scd_' ~ name ~ ' is ' ~ tojson(value) ~ '. Give it ' ~ ('a list of column names.' if name in lists else 'one text, in quotes.')
            ) %}
        {% endif %}
        {% do options.update({name: entries if name in lists else value}) %}
    {% endfor %}

    {% set given = meta.get('scd_max_delete_fraction') %}
    {% set fraction = 0.5 if given is none else given | float if modules.re.findall('^(\\d+\\.?\\d*|\\.\\d+)$', given | string) else -1 %}
    {% if fraction < 0 or fraction > 1 %}
        {% do problems.append("scd_max_delete_fraction is '" ~ given ~ "'. Give it a number from 0 to 1, such as 0.5.") %}
    {% endif %}
    {{ return(dict(options, max_delete_fraction=fraction)) }}
{% endmacro %}
