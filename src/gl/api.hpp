#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "actorfx/core/result.hpp"

// The part of OpenGL ES 3.0 and OpenGL 3.3 that the library calls. It is declared here so that the
// runtime needs no GL header and no GL library on any platform.

namespace actorfx::detail {

using GlEnum = std::uint32_t;
using GlName = std::uint32_t;
using GlBool = std::uint8_t;

// clang-format off
#define ACTORFX_GL_FUNCTIONS(F) \
  F(void, ActiveTexture, GlEnum) \
  F(void, AttachShader, GlName, GlName) \
  F(void, BindBuffer, GlEnum, GlName) \
  F(void, BindFramebuffer, GlEnum, GlName) \
  F(void, BindSampler, GlName, GlName) \
  F(void, BindTexture, GlEnum, GlName) \
  F(void, BindVertexArray, GlName) \
  F(void, BlendEquationSeparate, GlEnum, GlEnum) \
  F(void, BlendFuncSeparate, GlEnum, GlEnum, GlEnum, GlEnum) \
  F(void, BufferData, GlEnum, std::ptrdiff_t, const void*, GlEnum) \
  F(GlEnum, CheckFramebufferStatus, GlEnum) \
  F(void, ClearBufferfv, GlEnum, int, const float*) \
  F(void, ColorMask, GlBool, GlBool, GlBool, GlBool) \
  F(void, CompileShader, GlName) \
  F(GlName, CreateProgram) \
  F(GlName, CreateShader, GlEnum) \
  F(void, CullFace, GlEnum) \
  F(void, DeleteBuffers, int, const GlName*) \
  F(void, DeleteFramebuffers, int, const GlName*) \
  F(void, DeleteProgram, GlName) \
  F(void, DeleteSamplers, int, const GlName*) \
  F(void, DeleteShader, GlName) \
  F(void, DeleteTextures, int, const GlName*) \
  F(void, DeleteVertexArrays, int, const GlName*) \
  F(void, DepthFunc, GlEnum) \
  F(void, DepthMask, GlBool) \
  F(void, Disable, GlEnum) \
  F(void, DrawArrays, GlEnum, int, int) \
  F(void, DrawElements, GlEnum, int, GlEnum, const void*) \
  F(void, DrawElementsInstanced, GlEnum, int, GlEnum, const void*, int) \
  F(void, Enable, GlEnum) \
  F(void, EnableVertexAttribArray, GlName) \
  F(void, Finish) \
  F(void, FramebufferTexture2D, GlEnum, GlEnum, GlEnum, GlName, int) \
  F(void, FrontFace, GlEnum) \
  F(void, GenBuffers, int, GlName*) \
  F(void, GenFramebuffers, int, GlName*) \
  F(void, GenSamplers, int, GlName*) \
  F(void, GenTextures, int, GlName*) \
  F(void, GenVertexArrays, int, GlName*) \
  F(void, GenerateMipmap, GlEnum) \
  F(void, GetBooleanv, GlEnum, GlBool*) \
  F(GlEnum, GetError) \
  F(void, GetIntegerv, GlEnum, int*) \
  F(void, GetProgramInfoLog, GlName, int, int*, char*) \
  F(void, GetProgramiv, GlName, GlEnum, int*) \
  F(void, GetShaderInfoLog, GlName, int, int*, char*) \
  F(void, GetShaderiv, GlName, GlEnum, int*) \
  F(const char*, GetString, GlEnum) \
  F(int, GetUniformLocation, GlName, const char*) \
  F(GlBool, IsEnabled, GlEnum) \
  F(void, LinkProgram, GlName) \
  F(void, PixelStorei, GlEnum, int) \
  F(void, ReadPixels, int, int, int, int, GlEnum, GlEnum, void*) \
  F(void, SamplerParameteri, GlName, GlEnum, int) \
  F(void, ShaderSource, GlName, int, const char* const*, const int*) \
  F(void, TexImage2D, GlEnum, int, int, int, int, int, GlEnum, GlEnum, const void*) \
  F(void, TexParameteri, GlEnum, GlEnum, int) \
  F(void, TexSubImage2D, GlEnum, int, int, int, int, int, GlEnum, GlEnum, const void*) \
  F(void, Uniform1i, int, int) \
  F(void, Uniform4fv, int, int, const float*) \
  F(void, Uniform4iv, int, int, const int*) \
  F(void, UniformMatrix4fv, int, int, GlBool, const float*) \
  F(void, UseProgram, GlName) \
  F(void, VertexAttribPointer, GlName, int, GlEnum, GlBool, int, const void*) \
  F(void, Viewport, int, int, int, int)

// Each of these is null where the context lacks it.
#define ACTORFX_GL_OPTIONAL_FUNCTIONS(F) \
  F(void, BlendEquationSeparatei, GlName, GlEnum, GlEnum) \
  F(void, BlendFuncSeparatei, GlName, GlEnum, GlEnum, GlEnum, GlEnum) \
  F(void, ColorMaski, GlName, GlBool, GlBool, GlBool, GlBool) \
  F(void, Disablei, GlEnum, GlName) \
  F(void, Enablei, GlEnum, GlName) \
  F(const char*, GetStringi, GlEnum, GlName) \
  F(void, PolygonMode, GlEnum, GlEnum) \
  F(void, ProvokingVertex, GlEnum)
// clang-format on

#if defined(_WIN32) && !defined(_WIN64)
#define ACTORFX_GL_CALL __stdcall
#else
#define ACTORFX_GL_CALL
#endif

struct GlApi {
#define ACTORFX_GL_MEMBER(result, name, ...) result(ACTORFX_GL_CALL* name)(__VA_ARGS__) = nullptr;
  ACTORFX_GL_FUNCTIONS(ACTORFX_GL_MEMBER)
  ACTORFX_GL_OPTIONAL_FUNCTIONS(ACTORFX_GL_MEMBER)
#undef ACTORFX_GL_MEMBER
  bool has_clip_control = false;

  [[nodiscard]] bool is_desktop() const { return PolygonMode != nullptr; }
  /// Fails unless a context of a sufficient version is current.
  static Result<GlApi> load(const std::function<void*(const char*)>& get_proc_address);
};

}  // namespace actorfx::detail
