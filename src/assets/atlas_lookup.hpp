#pragma once

#include <string>
#include <unordered_map>

#include "actorfx/assets/atlas.hpp"

namespace actorfx::detail {

/// Atlas::find_frame and find_animation in constant time, for an atlas that no longer changes.
/// Pass its functions the atlas that it was made from.
class AtlasNames {
 public:
  AtlasNames() = default;
  explicit AtlasNames(const Atlas& atlas);

  [[nodiscard]] Result<std::size_t> find_frame(const Atlas& atlas, const std::string& name) const;
  [[nodiscard]] Result<AtlasAnimation> find_animation(const Atlas& atlas,
                                                      const std::string& name) const;

 private:
  std::unordered_map<std::string, std::size_t> frames_;
  std::unordered_map<std::string, std::size_t> animations_;
};

}  // namespace actorfx::detail
