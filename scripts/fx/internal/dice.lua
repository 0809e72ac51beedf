-- The name by which copies of version 1's street know `fx.dice`.
return require("fx.dice")
