"""Each module proposes one family of laws from the older rows. All the rows then judge them."""
