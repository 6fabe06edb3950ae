-- Whether this build passed, and how fresh each source was when it ran.
select
    runs.verdict,
    runs.run_at as last_refreshed,
    results.relation,
    results.status,
    runs.run_at - to_seconds(60 * results.observed) as current_until
from quality.runs as runs
inner join quality.results as results on runs.run_id = results.run_id
where
    runs.run_number = (select max(latest.run_number) from quality.runs as latest)
    and results.check_name like 'raw%fresh'
order by current_until
