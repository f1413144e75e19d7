"""What every ruleset is built from: dice, the base rolls, and a move being resolved."""
