{{ exposure_columns() }}
