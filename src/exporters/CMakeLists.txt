actorfx_layer(exporters core shader)
actorfx_embed(actorfx_exporters cocos_shells.inc "src/exporters/cocos/shells/*")
foreach(part common sprite mesh)
  actorfx_embed(actorfx_exporters cocos_${part}.inc "src/exporters/cocos/${part}/*.ts")
endforeach()

actorfx_use_headers(actorfx_exporters nlohmann/json.hpp nlohmann-json3-dev)
actorfx_embed(actorfx_exporters glsl_shell.inc "src/exporters/glsl/*.glsl")
