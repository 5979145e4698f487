#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>

#include "actorfx/core/result.hpp"

namespace actorfx {

namespace detail {
struct MaterialData;
struct Access;
}  // namespace detail

/// Effects, their shared values and their clips. Immutable, cheap to copy, and safe to share
/// between worlds, devices and threads. Made by parse_material or load_material.
class Material {
 public:
  /// A material with no effects.
  Material();

  /// The file name that it was given.
  [[nodiscard]] const std::string& name() const;
  /// Values that were clamped, and settings that will look wrong.
  [[nodiscard]] std::span<const Error> warnings() const;

  /// True for copies of one material.
  bool operator==(const Material&) const = default;

 private:
  friend struct detail::Access;
  explicit Material(std::shared_ptr<const detail::MaterialData> data) : data_(std::move(data)) {}
  std::shared_ptr<const detail::MaterialData> data_;
};

}  // namespace actorfx
