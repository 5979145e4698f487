#include "core/time/ease.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace actorfx::detail {
namespace {

// After the three plain eases, each family has three: in, out and in_out.
enum class Family { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };
constexpr int plain_eases = 3;

double bounce_out(double t) {
  const auto arc = [t](double centre, double floor) {
    return 7.5625 * (t - centre / 2.75) * (t - centre / 2.75) + floor;
  };
  if (t < 1 / 2.75) {
    return arc(0, 0);
  }
  if (t < 2 / 2.75) {
    return arc(1.5, 0.75);
  }
  return t < 2.5 / 2.75 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

/// Penner's curves. The halves of his in_out_back and in_out_elastic have constants of their own.
double ease_in(Family family, double t, bool is_half) {
  using std::numbers::pi;
  switch (family) {
    case Family::sine:
      return 1 - std::cos(t * pi / 2);
    case Family::quad:
      return t * t;
    case Family::cubic:
      return t * t * t;
    case Family::quart:
      return t * t * t * t;
    case Family::quint:
      return t * t * t * t * t;
    case Family::expo:
      return std::exp2(10 * t - 10);
    case Family::circ:
      return 1 - std::sqrt(1 - t * t);
    case Family::back: {
      const double overshoot = is_half ? 1.70158 * 1.525 : 1.70158;
      return t * t * ((overshoot + 1) * t - overshoot);
    }
    case Family::elastic: {
      const double period = is_half ? 0.45 : 0.3;
      return std::exp2(10 * t - 10) * std::cos((t - 1) * 2 * pi / period);
    }
    case Family::bounce:
      break;
  }
  return 1 - bounce_out(1 - t);
}

}  // namespace

const std::vector<std::string>& ease_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all = {"linear", "step", "smoothstep"};
    for (const char* family :
         {"sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"}) {
      for (const char* direction : {"in_", "out_", "in_out_"}) {
        all.push_back(std::string(direction) + family);
      }
    }
    return all;
  }();
  return names;
}

float apply_ease(Ease ease, float t) {
  if (t <= 0 || t >= 1) {
    return t <= 0 ? 0 : 1;
  }
  if (ease == Ease::linear) {
    return t;
  }
  if (ease == Ease::step) {
    return 0;
  }
  if (ease == Ease::smoothstep) {
    return t * t * (3 - 2 * t);
  }
  const int code = static_cast<int>(ease) - plain_eases;
  const auto family = static_cast<Family>(code / 3);
  const double x = t;
  switch (code % 3) {
    case 0:
      return static_cast<float>(ease_in(family, x, false));
    case 1:
      return static_cast<float>(1 - ease_in(family, 1 - x, false));
    default:
      return static_cast<float>(x < 0.5 ? ease_in(family, 2 * x, true) / 2
                                        : 1 - ease_in(family, 2 - 2 * x, true) / 2);
  }
}

}  // namespace actorfx::detail
