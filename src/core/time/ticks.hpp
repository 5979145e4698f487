#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace actorfx::detail {

/// All time is counted in 1/705,600,000 s, which the usual frame rates divide.
using Ticks = std::int64_t;
inline constexpr Ticks ticks_per_second = 705'600'000;
/// About 100 years. Clocks stop here, so that the sum of a few times cannot overflow.
inline constexpr Ticks max_ticks = Ticks{1} << 61U;

inline Ticks round_ticks(double ticks) {
  constexpr auto limit = static_cast<double>(max_ticks);
  return std::llround(std::clamp(ticks, -limit, limit));
}
/// `part` of a span of `from` ticks, as the same share of one of `to` ticks.
inline Ticks rescale(Ticks part, Ticks from, Ticks to) {
  if (from == to || part == from) {  // Exact, however long the spans.
    return part == from ? to : part;
  }
  return round_ticks(static_cast<double>(part) *
                     (static_cast<double>(to) / static_cast<double>(from)));
}
inline Ticks to_ticks(double seconds) { return round_ticks(seconds * ticks_per_second); }
inline double to_seconds(Ticks ticks) { return static_cast<double>(ticks) / ticks_per_second; }

}  // namespace actorfx::detail
