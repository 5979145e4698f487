#pragma once

#include <bit>

// Emscripten 3.1's libc++ lacks this part of C++20.

#ifndef __cpp_lib_bit_cast
namespace std {

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

}  // namespace std
#endif
