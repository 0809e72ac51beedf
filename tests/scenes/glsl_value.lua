-- Evaluates a GLSL expression on the GPU: glsl_value("fx/wave.glsl", "float", "wave_classic(...)").
return function(include, kind, expression, texture)
  local source = ([[
    #include "%s"
    uniform sampler2D u_texture;
    out %s v_value;
    void main() { v_value = %s; gl_Position = vec4(0.0); }
  ]]):format(include, kind, expression)
  local shader = fx.shader { vertex = source, fragment = "void main() {}" }
  return fx.capture(fx.mesh.plane(), shader, fx.uniforms { u_texture = texture }, "v_value")[1]
end
