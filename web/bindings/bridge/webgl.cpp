#include <cstring>

#include "bridge/call.hpp"
#include "gl/api.hpp"

// Every function of the library's GL table is an import, which web/src/bridge/webgl.ts supplies.

namespace actorfx::web {

using detail::GlBool;
using detail::GlEnum;
using detail::GlName;

// The optional ones that WebGL's extensions have. They are asked for only if script reports those.
// clang-format off
#define ACTORFX_WEBGL_FUNCTIONS(F) \
  ACTORFX_GL_FUNCTIONS(F) \
  F(void, BlendEquationSeparateiOES, GlName, GlEnum, GlEnum) \
  F(void, BlendFuncSeparateiOES, GlName, GlEnum, GlEnum, GlEnum, GlEnum) \
  F(void, ColorMaskiOES, GlName, GlBool, GlBool, GlBool, GlBool) \
  F(void, DisableiOES, GlEnum, GlName) \
  F(void, EnableiOES, GlEnum, GlName) \
  F(void, ProvokingVertexANGLE, GlEnum)
// clang-format on

#define ACTORFX_WEBGL_IMPORT(result, name, ...) \
  ACTORFX_WASM_IMPORT("gl", #name) result webgl##name(__VA_ARGS__);
ACTORFX_WEBGL_FUNCTIONS(ACTORFX_WEBGL_IMPORT)
#undef ACTORFX_WEBGL_IMPORT

namespace {

struct WebGlFunction {
  const char* name;
  void* address;
};

void* find_webgl_function(const char* wanted) {
#define ACTORFX_WEBGL_ENTRY(result, name, ...) {"gl" #name, reinterpret_cast<void*>(&webgl##name)},
  for (const WebGlFunction& function :
       std::initializer_list<WebGlFunction>{ACTORFX_WEBGL_FUNCTIONS(ACTORFX_WEBGL_ENTRY)}) {
    if (std::strcmp(function.name, wanted) == 0) {
      return function.address;
    }
  }
#undef ACTORFX_WEBGL_ENTRY
  return nullptr;
}

}  // namespace

Result<Device> create_webgl_device(bool restore_state) {
  return Device::create({.get_proc_address = find_webgl_function, .restore_state = restore_state});
}

}  // namespace actorfx::web
