{# The one definition of a check's status, of the tier that applies to it, and of the verdict. The
   hook runs this SQL, and so does `vouch test`. #}

{# A result for each check that ran.
   `reached` has its labels, and what dbt made of it: dbt_status is NULL for a rule.
   `tally` has what its findings add; see _tally.
   `judged_before` has the checks that may not be undecided; see _judged_before.
   `thresholds` lists the checks' values of error_if, each a condition on the number of failures. #}
{% macro _results(reached, tally, judged_before, thresholds) %}
    select *, {{ vouch._verdict_of_result() }} as verdict
    from (
        select
            reached.check_name,
            reached.relation,
            case
                when reached.dbt_status in ('error', 'skipped') then reached.dbt_status
                when reached.dbt_status = 'fail' then 'fail'
                when tally.is_undecided and not judged.is_waived then 'fail'
                when tally.is_undecided then 'no_data'
                when reached.dbt_status = 'warn' then 'fail'
                when reached.dbt_status is null and tally.open_findings > 0 then 'fail'
                when tally.waived_findings > 0 then 'waived'
                else 'pass'
            end as status,
            case
                when reached.dbt_status = 'fail' then 'stop'
                when reached.is_on_probation then 'go'
                when tally.is_undecided and not judged.is_waived then 'pause'
                -- A finding can have a lighter tier than its check. Tiers happen to sort by weight.
                when tally.tier is not null then least(tally.tier, reached.tier)
                {% for threshold in thresholds | select | unique %}
                when reached.dbt_status = 'warn' and tally.is_undecided is not true
                    and reached.error_if = {{ vouch.literal(threshold) }} and not (reached.failures {{ threshold }}) then 'go'
                {% endfor %}
                else reached.tier
            end as tier,
            case
                when reached.dbt_status in ('error', 'skipped') or tally.is_undecided then null
                when reached.is_measured and tally.measured is not null then tally.measured
                -- It failed for want of a figure, as an empty table has no age. A count would pass for one.
                when reached.is_measured and tally.open_findings + tally.waived_findings > 0 then null
                else coalesce(reached.failures, tally.open_findings, 0) + coalesce(tally.waived_findings, 0)
            end as observed,
            coalesce(tally.waived_findings, 0) as waived_findings
        from {{ reached }} as reached
        left join {{ tally }} as tally on reached.check_name = tally.check_name and reached.relation = tally.relation
        left join {{ judged_before }} as judged on reached.check_name = judged.check_name and reached.relation = judged.relation
    ) as vouch_results
{% endmacro %}


{# What one result does to the project. A failure stands until its check runs again. #}
{% macro _verdict_of_result(is_outdated='false') %}
    case
        when status = 'error' or (status = 'fail' and tier = 'stop') then 'stopped'
        when status = 'fail' and tier = 'pause' then 'paused'
        when status = 'skipped' or {{ is_outdated }} then 'incomplete'
        else 'passed'
    end
{% endmacro %}


{# The project's verdict is the worst among the latest results of its checks. #}
{% macro _verdict(results) %}
    select
        case
            when bool_or(verdict = 'stopped') then 'stopped'
            when bool_or(verdict = 'paused') then 'paused'
            when bool_or(verdict = 'incomplete') then 'incomplete'
            else 'passed'
        end as verdict
    from {{ results }}
{% endmacro %}
