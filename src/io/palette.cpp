#include "io/palette.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace actorfx::detail {
namespace {

using Rgb = std::array<int, 3>;

/// How much the eye minds an error in each channel.
constexpr Rgb channel_weights{3, 5, 2};

int weighted_dot(const Rgb& a, const Rgb& b) {
  return channel_weights[0] * a[0] * b[0] + channel_weights[1] * a[1] * b[1] +
         channel_weights[2] * a[2] * b[2];
}

/// The weighted square of a step of that many levels in every channel.
int grey_step(int levels) {
  const Rgb step{levels, levels, levels};
  return weighted_dot(step, step);
}

Rgb difference(const Rgb& a, const Rgb& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

/// Weighted sums over some colours.
struct Moments {
  double weight = 0;
  std::array<double, 3> sum{};
  std::array<double, 3> squares{};

  void add(const Rgb& rgb, double times) {
    weight += times;
    for (int channel = 0; channel < 3; ++channel) {
      sum[channel] += times * rgb[channel];
      squares[channel] += times * rgb[channel] * rgb[channel];
    }
  }
  [[nodiscard]] double error(int channel) const {
    return channel_weights[channel] * (squares[channel] - sum[channel] * sum[channel] / weight);
  }
  [[nodiscard]] Rgb mean() const {
    const auto of = [this](int channel) {
      return static_cast<int>(std::lround(sum[channel] / weight));
    };
    return {of(0), of(1), of(2)};
  }
};

}  // namespace

int dither_threshold(int x, int y) {
  int threshold = 0;
  for (int bit = 0; bit < 3; ++bit) {
    threshold = threshold * 4 + ((x ^ y) >> bit & 1) * 2 + (y >> bit & 1);
  }
  return threshold;
}

Palette::Palette(std::vector<PackedRgb> pixels, std::size_t limit) {
  std::sort(pixels.begin(), pixels.end());
  for (const PackedRgb pixel : pixels) {
    if (keys_.empty() || keys_.back() != pixel) {
      keys_.push_back(pixel);
      shades_.push_back({{static_cast<int>(pixel >> 16U), static_cast<int>(pixel >> 8U & 0xffU),
                          static_cast<int>(pixel & 0xffU)}});
    }
    ++shades_.back().weight;
  }
  // At most half of the palette goes to flat areas.
  const double flat_area = 2 * static_cast<double>(pixels.size()) / static_cast<double>(limit);
  std::vector<Shade> others;
  for (Shade& shade : shades_) {
    const bool exact = shades_.size() <= limit || shade.weight >= flat_area;
    // Damped, so that a small, vivid detail is not outvoted by a wide, dull gradient.
    shade.weight = std::sqrt(shade.weight);
    if (exact) {
      colors_.push_back(shade.rgb);
    } else {
      others.push_back(shade);
    }
  }
  if (!others.empty()) {
    const std::size_t first_free = colors_.size();
    split_into(std::move(others), limit - first_free);
    refine(first_free);
  }
  for (Shade& shade : shades_) {
    match(shade);
  }
}

/// Halves the group with the most error, along its widest channel, until there are `count`.
void Palette::split_into(std::vector<Shade> shades, std::size_t count) {
  struct Cluster {
    std::span<Shade> members;
    Moments moments;
    int widest = 0;

    explicit Cluster(std::span<Shade> all) : members(all) {
      for (const Shade& shade : members) {
        moments.add(shade.rgb, shade.weight);
      }
      for (int channel = 1; channel < 3; ++channel) {
        widest = moments.error(channel) > moments.error(widest) ? channel : widest;
      }
    }
    [[nodiscard]] double error() const { return members.size() > 1 ? moments.error(widest) : 0; }
  };
  std::vector<Cluster> clusters{Cluster(shades)};
  while (clusters.size() < count) {
    Cluster& worst =
        *std::max_element(clusters.begin(), clusters.end(),
                          [](const Cluster& a, const Cluster& b) { return a.error() < b.error(); });
    const std::span<Shade> members = worst.members;
    const int channel = worst.widest;
    const double middle = worst.moments.sum[channel] / worst.moments.weight;
    const auto below = static_cast<std::size_t>(
        std::partition(members.begin(), members.end(),
                       [&](const Shade& shade) { return shade.rgb[channel] < middle; }) -
        members.begin());
    if (below == 0 || below == members.size()) {
      break;
    }
    worst = Cluster(members.first(below));
    clusters.emplace_back(members.subspan(below));
  }
  for (const Cluster& cluster : clusters) {
    colors_.push_back(cluster.moments.mean());
  }
}

/// One round of k-means on the entries from `first_free` on.
void Palette::refine(std::size_t first_free) {
  std::vector<Moments> served(colors_.size());
  for (const Shade& shade : shades_) {
    served[nearest_to(shade.rgb)].add(shade.rgb, shade.weight);
  }
  for (std::size_t entry = first_free; entry < colors_.size(); ++entry) {
    colors_[entry] = served[entry].weight > 0 ? served[entry].mean() : colors_[entry];
  }
}

int Palette::nearest_to(const Rgb& rgb) const {
  int nearest = 0;
  int least = std::numeric_limits<int>::max();
  for (std::size_t entry = 0; entry < colors_.size() && least > 0; ++entry) {
    const Rgb offset = difference(rgb, colors_[entry]);
    if (const int distance = weighted_dot(offset, offset); distance < least) {
      least = distance;
      nearest = static_cast<int>(entry);
    }
  }
  return nearest;
}

/// Finds the nearest entry, and the one beyond the shade with which it mixes best.
void Palette::match(Shade& shade) const {
  shade.nearest = nearest_to(shade.rgb);
  const Rgb& nearest = colors_[shade.nearest];
  const Rgb error = difference(shade.rgb, nearest);
  // An error of one level does not band.
  if (weighted_dot(error, error) <= grey_step(1)) {
    return;
  }
  double best_gain = 0;
  for (std::size_t entry = 0; entry < colors_.size(); ++entry) {
    const Rgb step = difference(colors_[entry], nearest);
    const int span = weighted_dot(step, step);
    const int along = weighted_dot(error, step);
    // A step of over 24 levels would show as speckles.
    if (along <= 0 || span > grey_step(24)) {
      continue;
    }
    // What mixing takes off the error, less a part of the grain that it adds.
    const double share = static_cast<double>(along) / span;
    const double gain = share * along - share * (1 - share) * span / 16;
    if (gain > best_gain) {
      best_gain = gain;
      shade.partner = static_cast<int>(entry);
      shade.partner_share = static_cast<int>(std::lround(64 * share));
    }
  }
}

int Palette::entry_for(PackedRgb pixel, int x, int y) const {
  const Shade& shade = shades_[std::lower_bound(keys_.begin(), keys_.end(), pixel) - keys_.begin()];
  return shade.partner_share > 0 && dither_threshold(x, y) < shade.partner_share ? shade.partner
                                                                                 : shade.nearest;
}

}  // namespace actorfx::detail
