#pragma once

#include <span>
#include <vector>

namespace actorfx::detail {

/// An array that is refilled in every pass. It keeps its memory and never clears it, so a steady
/// frame allocates nothing and writes each item once.
template <class Item>
class GrowingArray {
 public:
  /// Appends `count` items, which hold anything. The pointer is valid until the next call.
  Item* append(std::size_t count = 1) {
    if (size_ + count > room_) [[unlikely]] {
      grow(size_ + count);
    }
    size_ += count;
    return items_.data() + size_ - count;
  }
  void truncate(std::size_t size = 0) { size_ = size; }

  [[nodiscard]] std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] std::span<const std::byte> bytes() const {
    return std::as_bytes(std::span(items_.data(), size_));
  }

 private:
  [[gnu::noinline]] void grow(std::size_t needed) {
    room_ = needed * 3 / 2;
    items_.resize(room_);
  }

  std::vector<Item> items_;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

}  // namespace actorfx::detail
