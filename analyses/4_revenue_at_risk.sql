-- Revenue at risk by reason and owner. A line with two reasons is under both, and once in the total.
with at_risk as (
    select
        checks.reason,
        checks.owner,
        violations.row_key,
        violations.amount,
        row_number() over (partition by violations.row_key order by checks.reason) = 1 as is_first_reason
    from quality.violations as violations
    inner join quality.checks as checks
        on violations.check_name = checks.check_name and violations.relation = checks.relation
    where violations.relation = 'int_sales__order_items_joined' and violations.action = 'flag'
)

select
    coalesce(reason, 'Total') as reason,
    owner,
    count(distinct row_key) as line_count,
    case when reason is null then sum(amount) filter (where is_first_reason) else sum(amount) end
        as at_risk_revenue_brl
from at_risk
group by grouping sets ((reason, owner), ())
order by grouping(reason) asc, at_risk_revenue_brl desc, reason asc
