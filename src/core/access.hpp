#pragma once

#include <memory>
#include <utility>

#include "actorfx/core/material.hpp"

namespace actorfx::detail {

/// The one door from the library's own code to what public classes keep private.
struct Access {
  static const MaterialData& data(const Material& material) { return *material.data_; }
  static std::weak_ptr<const MaterialData> watch(const Material& material) {
    return material.data_;
  }
  template <class Public, class... Args>
  static Public make(Args&&... args) {
    return Public(std::forward<Args>(args)...);
  }
  /// The state of a World or a Device.
  template <class Public>
  static auto& state(Public& object) {
    return *object.state_;
  }
};

}  // namespace actorfx::detail
