#pragma once

#include <cstdint>

namespace actorfx::detail {

/// 64-bit FNV-1a, the same on every platform.
struct Hash {
  std::uint64_t value = 0xcbf29ce484222325U;

  template <class Bytes>
  void add_bytes(const Bytes& bytes) {
    for (const auto byte : bytes) {
      add(static_cast<std::uint8_t>(byte));
    }
    add(bytes.size());
  }
  void add(std::uint64_t number) { value = (value ^ number) * 0x100000001b3U; }
};

}  // namespace actorfx::detail
