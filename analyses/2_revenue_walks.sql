-- From the source's total to verified revenue, and from price plus freight to payments.
select
    walk,
    step,
    row_count,
    amount_brl,
    running_total_brl
from marts.fct_revenue_walk
order by walk desc, step_number asc
