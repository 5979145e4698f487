#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "actorfx/core/value.hpp"

namespace actorfx::detail {

/// The bits of up to four floats, or of the four components of a phase.
using Words = std::array<std::uint32_t, 4>;

inline Words words_of(const Value& value) {
  Words words{};
  std::memcpy(words.data(), value.numbers.data(), sizeof(float) * value.count);
  return words;
}

inline Value value_from(const Words& words, int count) {
  Value value;
  value.count = count;
  std::memcpy(value.numbers.data(), words.data(), sizeof(words));
  return value;
}

/// Short linked lists that share one array: the values in which an actor differs from its material,
/// and those that were given to a play. A list is known by its first node, and 0 is the empty one.
/// Functions that change a list return its new first node.
class ValueLists {
 public:
  struct Node {
    std::uint32_t next = 0;
    std::uint32_t field = 0;  ///< See Pool::field_of_phase. Rises along a list.
    Words words{};
  };

  const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  /// Null if the list lacks the field. Valid until any list changes.
  [[nodiscard]] const Words* find(std::uint32_t list, std::uint32_t field) const;
  [[nodiscard]] std::uint32_t put(std::uint32_t list, std::uint32_t field, const Words& words);
  [[nodiscard]] std::uint32_t erase(std::uint32_t list, std::uint32_t field);
  void release(std::uint32_t list);

  /// Whether so many nodes lie unused that it pays to copy the lists of this many owners into new
  /// ValueLists.
  [[nodiscard]] bool worth_compacting(std::size_t owners) const;
  [[nodiscard]] std::uint32_t copy_from(const ValueLists& other, std::uint32_t list);

 private:
  std::uint32_t& link_to(std::uint32_t& list, std::uint32_t field);

  std::vector<Node> nodes_{1};
  std::uint32_t first_unused_ = 0;
  std::size_t unused_ = 0;
};

}  // namespace actorfx::detail
