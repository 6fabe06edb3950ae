{# Each value's share of the rows, in the table or in each group, is `within` of its entry in
   `shares`. A value that is not listed is expected to have a share of 0. #}
{% test distribution(model, column_name=none, shares=none, within=none) %}
    {% set options = vouch._options('distribution', kwargs, ['group_by', 'tolerance', 'allow_null']) %}
    {% do vouch._expect(shares is mapping and shares, 'distribution', '`shares` must map each value to its share.') %}
    {% do vouch._expect(within is number and 0 <= within < 1, 'distribution', '`within` must be a share below 1, such as 0.05.') %}
    {% for share in shares.values() %}
        {% do vouch._expect_number('distribution', 'shares', share, least=0) %}
    {% endfor %}
    {% do vouch._expect(shares.values() | sum < 1.000001, 'distribution', '`shares` add up to more than 1.') %}
    {% set judged %}
        with {{ vouch._frequencies('distribution', model, column_name, shares | list, options) }},

        shares as (
            select
                row_key,
                {{ vouch._as_double('value_rows') }} / group_rows as observed_share,
                {% set expected_share %}case
                    {% for share in shares.values() %}
                    when listed_as = {{ loop.index }} then {{ share }}
                    {% endfor %}
                    else 0
                end{% endset %}
                {{ vouch._as_double(expected_share) }} as expected_share
            from frequencies
        ),

        judged as (
            select
                row_key,
                {{ vouch._sql('round', 'observed_share', 4) }} as observed,
                expected_share || ' within {{ within }}' as expected,
                observed_share as measured,
                abs(observed_share - expected_share) <= {{ within }} + 1e-12 as passes
            from shares
        )
    {% endset %}
    {% do return(vouch._verdicts('distribution', options, judged, {
        'columns': [column_name],
        'unit': 'share',
        'description': 'The values of ' ~ column_name ~ ' have their expected shares.',
        'remedy': 'Find out what changed the mix, or change the shares.',
    })) %}
{% endtest %}
