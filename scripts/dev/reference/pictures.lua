--- The reference's pictures: the scene and moment of each, and the modules and includes it shows.
return {}
