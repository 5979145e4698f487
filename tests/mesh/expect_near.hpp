#pragma once

#include <gtest/gtest.h>

#include "core/geometry/math3d.hpp"

namespace actorfx::detail {

inline testing::AssertionResult is_near(Vec3 found, Vec3 expected) {
  if (length(found - expected) < 1e-4F) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << found.x << ", " << found.y << ", " << found.z;
}

}  // namespace actorfx::detail
