"""A delivery holds a digest of how its files were read. Another digest would load them all again."""

from loader_kit import ITEMS, ORDERS

from vouch.loading.raw_zone import _reading
from vouch.loading.readers.settings import read_settings

EVERY_SETTING = """
orders:
  file: ./sold*.csv
  columns: {id: 007, city: No}
  values: {id: {null: "", NA: ~}, city: {No: Natal, 007: Rio}}
  encoding: cp1252
  separator: tab
  decimal: ","
  date_format: DD/MM/YYYY
  timezone: America/Sao_Paulo
order_items:
"""


def test_the_digests_are_those_that_format_1_stored(tmp_path):
    (tmp_path / "vouch.yml").write_text(EVERY_SETTING)

    settings = read_settings(tmp_path, [ORDERS, ITEMS])

    assert [_reading(table, settings[table.name]) for table in (ORDERS, ITEMS)] == [
        "cf9349250bb7b27d9f6dcd41dda2c519a1baee1f9bb711b139761dd64881d805",
        "1c46f486863ff60ee2de9b6697b4951bf33081a2082513195d4fc566043ee169",
    ]


def test_a_later_setting_changes_the_digest_only_when_it_is_set(tmp_path):
    def digest(entry):
        (tmp_path / "vouch.yml").write_text(f"orders: {{{entry}}}")
        return _reading(ORDERS, read_settings(tmp_path, [ORDERS])["orders"])

    changing = ["", "mode: delta", "deleted: gone", "sheet: Sales", "currency: EUR"]

    assert len(set(map(digest, changing))) == len(changing)
    assert digest("mode: full") == digest("expect: {rows: 1}") == digest("")
