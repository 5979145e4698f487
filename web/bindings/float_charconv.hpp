#pragma once

#include <charconv>
#include <cmath>
#include <string>

#include "core/decimal.hpp"

// Emscripten 3.1's libc++ cannot read a float with <charconv>. toml++ would use a string stream
// instead, and with it all of <locale>: a tenth of the module. This is the part that it needs.

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
#define TOML_INT_CHARCONV 1
#define TOML_FLOAT_CHARCONV 1

namespace std {

/// toml++ has checked the syntax, and in WebAssembly the C locale is the only one.
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  value = actorfx::detail::read_decimal(string(first, last));
  return {last, isinf(value) ? errc::result_out_of_range : errc{}};
}

// Named by toml++'s formatters, which are never linked.
to_chars_result to_chars(char* first, char* last, double value, chars_format format = {},
                         int precision = 0);
to_chars_result to_chars(char* first, char* last, float value, chars_format format = {},
                         int precision = 0);

}  // namespace std
#endif
