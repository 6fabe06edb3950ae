"""A small project with every kind of node, which has adopted vouch with `vouch init`."""

import json

import yaml

from consumers import make_project, sql
from support import query, vouch

ORDERS = 400
SOURCES = f"""
    create schema raw;
    create table raw.orders as
    select
        cast(n as integer) as order_id,
        cast(n % 40 as integer) as customer_id,
        cast(10 + n * 37 % 90 as decimal(12, 2)) as amount
    from generate_series(1, {ORDERS}) as numbers (n);
    create table raw.customers as
    select cast(n as integer) as customer_id, case when n % 2 = 0 then 'N' else 'S' end as region
    from generate_series(0, 39) as numbers (n)
"""
DESCRIPTION = 'An order\'s row; 100% of "them".'
SCHEMA = """
sources:
  - name: raw
    tables: [{name: orders}, {name: customers}]

models:
  - name: stg_orders
    columns:
      - {name: amount, data_tests: [not_null]}
  - name: stg_customers
    columns:
      - {name: region, data_tests: [not_null]}
  - name: fct_orders
    description: An order's row; 100% of "them".
    columns:
      - {name: order_id, description: The key., data_tests: [unique]}
      - {name: dropped_long_ago, description: Still described.}
  - name: dim_regions
    columns:
      - {name: region, data_tests: [unique]}
  - name: dim_customers
    description: A view.
    columns:
      - {name: region_name, description: From the seed., data_tests: [not_null]}
      - name: customer_id
        data_tests:
          - accepted_values: {name: only_warns, arguments: {values: [1], quote: false}, config: {severity: warn}}

unit_tests:
  - name: orders_keep_their_amount
    model: stg_orders
    given:
      - {input: "source('raw', 'orders')", rows: [{order_id: 1, amount: 5}]}
    expect: {rows: [{order_id: 1, amount: 5}]}

snapshots:
  - name: order_versions
    relation: ref('stg_orders')
    config: {unique_key: order_id, strategy: check, check_cols: all}
"""
FILES = {
    "seeds/regions.csv": "region,region_name\nN,North\nS,South\n",
    "models/schema.yml": SCHEMA,
    "models/stg_orders.sql": "select * from {{ source('raw', 'orders') }}",
    "models/stg_customers.sql": "select * from {{ source('raw', 'customers') }}",
    "models/order_log.sql": """
        {{ config(materialized='incremental') }}
        select * from {{ ref('stg_orders') }}
        {% if is_incremental() %} where order_id > (select max(order_id) from {{ this }}) {% endif %}
    """,
    "models/named_customers.sql": """
        {{ config(materialized='ephemeral') }}
        select customer_id, region_name from {{ ref('stg_customers') }} left join {{ ref('dim_regions') }} using (region)
    """,
    "models/marts/fct_orders.sql": """
        {{ config(materialized='table', schema='marts') }}
        select *, '{{ var("currency", "EUR") }}' as currency from {{ ref('stg_orders') }}
    """,
    "models/marts/dim_customers.sql": "select * from {{ ref('named_customers') }}",
    "models/marts/dim_regions.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('regions') }}",
}
MARTS = ("main.dim_customers", "main.dim_regions", "main_marts.fct_orders")


def adopt(folder, database=None, files=FILES, **settings):
    """On DuckDB, unless `database` is one of the fixture `postgres`."""
    shop = Shop(make_project(folder, files, database, vars={}, **settings), database)
    shop.json("init")
    return shop


class Shop:
    def __init__(self, path, database=None):
        self.path, self.database, self.warehouse = path, database, path / "warehouse"

    def vouch(self, *arguments, **options):
        return vouch(*arguments, cwd=self.path, **options)

    def json(self, *arguments, exits=0):
        done = self.vouch(*arguments, "--json")
        assert done.returncode == exits, done.stderr + done.stdout
        return json.loads(done.stdout)

    def sql(self, statements):
        return sql(self.path, statements)

    def set_targets(self, **outputs):
        profile = {"shop": {"target": next(iter(outputs)), "outputs": outputs}}
        (self.path / "profiles.yml").write_text(yaml.safe_dump(profile))

    def published(self, table, columns="*"):
        """The rows that an analyst gets. `table` is named as on DuckDB."""
        if not self.database:
            return query(
                self.warehouse / "published.duckdb", f"select {columns} from {table} order by 1"
            )
        table = table.replace(".", "_published.")
        return self.database.query(f"select {columns} from {table} order by 1")

    def marts(self):
        return {mart: self.published(mart) for mart in MARTS}


def blockers(document):
    return {r["check_name"] for r in document["results"] if r["verdict"] in ("stopped", "paused")}
