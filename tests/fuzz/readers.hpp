#pragma once

#include <span>
#include <string_view>

namespace actorfx::test {

/// Reads any bytes as one of the formats, and uses what comes of it. Returns whether they were
/// accepted; throws if a refusal has no cause or an accepted result is unsound.
struct Reader {
  std::string_view name;
  bool (*read)(std::string_view bytes);
};

std::span<const Reader> readers();

}  // namespace actorfx::test
