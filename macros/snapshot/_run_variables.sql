{# What the command line says of this one run. #}
{% macro _run_variables(node, problems) %}
    {% set known = {'scdasof': 'scd_as_of', 'scddryrun': 'scd_dry_run', 'scdallowmassdelete': 'scd_allow_mass_delete'} %}
    {% set given = invocation_args_dict.get('vars') %}
    {# A misspelt dry run would write. #}
    {% for name in (given if given is mapping else []) %}
        {% set meant = known.get(modules.re.sub('[^a-z]|s$', '', name | lower)) %}
        {% if meant and meant != name %}
            {% do problems.append("There is no variable '" ~ name ~ "'. Write " ~ meant ~ '.') %}
        {% endif %}
    {% endfor %}

    {% set as_of = var('scd_as_of', 'unset') %}
    {% set time = scd._parse_time(as_of) if as_of != 'unset' else none %}
    {% if as_of != 'unset' and time is none %}
        {% do problems.append(
            'scd_as_of is ' ~ ('null' if as_of is none else "'" ~ as_of ~ "'") ~ ". Give it a UTC time, such as '2024-01-31 18:00:00'."
        ) %}
    {% endif %}

    {% set dry_run = var('scd_dry_run', false) | string | lower %}
    {% if dry_run not in ['true', 'false', '1', '0'] %}
        {% do problems.append("scd_dry_run is '" ~ dry_run ~ "'. Give it true or false.") %}
    {% endif %}

    {% set allowed = scd._as_list(var('scd_allow_mass_delete', false)) | map('string') | map('lower') | list %}
    {# dbt v2 has --sample only in the command's text. #}
    {% set samples = invocation_args_dict.get('sample') or ' --sample' in (invocation_args_dict.get('invocation_command') or '') %}
    {{ return({
        'as_of': time,
        'dry_run': dry_run in ['true', '1'],
        'allow_mass_delete': allowed == ['true'] or node.name | lower in allowed,
        'partial_source': '--empty' if invocation_args_dict.get('empty') else '--sample' if samples else none
    }) }}
{% endmacro %}
