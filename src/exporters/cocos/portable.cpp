#include <algorithm>

#include "exporters/cocos/plan.hpp"

// For WebGPU the engine splits each sampler in two with regular expressions, which go wrong on
// functions that take one. It then translates to WGSL, keeping names that WGSL has since reserved.

namespace actorfx::detail {
namespace {

/// The reserved words of WGSL, less those that are GLSL's own.
constexpr std::string_view wgsl_reserved =
    " NULL Self abstract alias alignas alignof as asm_fragment async auto await become co_await"
    " co_return co_yield column_major compile compile_fragment concept const_assert const_cast"
    " consteval constexpr constinit crate debugger decltype delete demote demote_to_helper"
    " diagnostic dynamic_cast explicit export extends fallthrough final finally friend from"
    " fxgroup get groupshared impl implements import instanceof macro macro_rules match meta"
    " module move mut mutable new nil noexcept nointerpolation non_coherent noncoherent null"
    " nullptr of operator package packoffset pass pixelfragment premerge priv protected pub ref"
    " regardless register reinterpret_cast require requires self set snorm static_assert"
    " static_cast std super target thread_local throw trait try type typeid typename typeof unless"
    " unorm unsafe unsized use virtual wgsl where with yield ";

constexpr std::string_view word_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// An instance called "a" has an "a_color", as the engine's vertices do.
bool is_taken(std::string_view name) {
  return name.starts_with("a_") || name.starts_with("v_") || name.starts_with("cc_") ||
         (name.size() > 1 &&
          wgsl_reserved.find(" " + std::string(name) + " ") != std::string_view::npos);
}

}  // namespace

std::string portable_glsl(std::string_view code) {
  std::string result;
  while (!code.empty()) {
    const std::size_t length = code.starts_with("//")
                                   ? code.find('\n')
                                   : std::max<std::size_t>(code.find_first_not_of(word_letters), 1);
    const std::string_view token = code.substr(0, length);
    code.remove_prefix(token.size());
    result += token == "sampler2D" ? "int" : token;
    result += is_taken(token) ? "_fx" : "";
  }
  return result;
}

}  // namespace actorfx::detail
