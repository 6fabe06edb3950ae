{{ vouch.apply_rules(ref('raw_orders'), key='order_id', amount='gross', rules=[
    vouch.in_set('channel', ['web', 'store'], action='quarantine'),
    vouch.references('customer_id', ref('customers'), 'customer_id'),
    vouch.compares(['net', 'tax'], '=', 'gross', name='has_wrong_total'),
]) }}
