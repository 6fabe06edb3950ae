{{ source_claims() }}
