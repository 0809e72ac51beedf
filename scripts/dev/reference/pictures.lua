--- The reference's pictures: each one's scene and moment, and the modules and includes that it shows.
return {
  { name = "balls", scene = "balls", time = 5, shows = "balls" },
  { name = "builders", scene = "builders", time = 1, shows = "builder facade pole tree wires" },
  { name = "courtyard", scene = "courtyard", time = 3, shows = "world house shop ground scenery" },
  { name = "flood", scene = "flood", time = 12, shows = "flood" },
  { name = "lamps", scene = "lamps", time = 1, shows = "lighting bake bloom picture fog" },
  { name = "lens", scene = "lens", time = 2, shows = "lens" },
  { name = "materials", scene = "materials", time = 1, shows = "material brdf sky" },
  { name = "melt", scene = "melt", time = 5, shows = "melt" },
  { name = "pool", scene = "pool", time = 3.05, shows = "impacts splash echoes" },
  { name = "puddles", scene = "puddles", time = 2, shows = "water mirror wet reflection" },
  { name = "rain", scene = "rain", time = 2, shows = "rain raindrop cover halo weather" },
  { name = "ripples", scene = "ripples", time = 3, shows = "ripples dispersion" },
  { name = "shot", scene = "shot", time = 1.3, shows = "camera_path depth_of_field focus" },
  { name = "snow", scene = "snow", time = 8, shows = "noise" },
  { name = "wave", scene = "pool --set classic=true", time = 2.5, shows = "wave probe" },
}
