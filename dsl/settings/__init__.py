"""What is known before any rule is checked: players, options, rulings, presets and variants."""
