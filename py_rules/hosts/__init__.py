"""What a browser host may ask of the rules, as JSON."""
