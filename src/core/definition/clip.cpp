#include "core/definition/clip.hpp"

namespace actorfx::detail {

Value Track::sample(float position) const {
  const auto next = std::upper_bound(keys.begin(), keys.end(), position + key_slack,
                                     [](float at, const Key& key) { return at < key.position; });
  if (next == keys.begin() || next == keys.end()) {
    return next == keys.begin() ? keys.front().value : keys.back().value;
  }
  const Key& from = *(next - 1);
  const float t =
      apply_ease(next->ease, (position - from.position) / (next->position - from.position));
  Value value = from.value;
  for (int i = 0; i < value.count; ++i) {
    value.numbers[i] += (next->value[i] - from.value[i]) * t;
  }
  return value;
}

}  // namespace actorfx::detail
