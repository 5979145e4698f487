#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

// How the world's arrays grow and shrink, so that its memory follows what is in use.

namespace actorfx::detail {

/// Call before appending. It grows by a quarter, where a vector left to itself would double.
template <class T>
void make_room(std::vector<T>& items, std::size_t more = 1) {
  if (items.size() + more > items.capacity()) {
    items.reserve(items.size() + items.size() / 4 + 8 * more);
  }
}

template <class T>
void append(std::vector<T>& items, const T& item) {
  make_room(items);
  items.push_back(item);
}

/// Gives memory back once three quarters of it lie unused. Small arrays, and those whose use only
/// wavers, are left alone, so that a steady frame allocates nothing.
template <class T>
void release_spare(std::vector<T>& items, std::size_t small = 256) {
  if (items.capacity() > small && items.size() < items.capacity() / 4) {
    // Without exceptions, libstdc++'s shrink_to_fit does nothing.
    std::vector<T>(items).swap(items);
  }
}

/// Empties an array that each advance fills anew.
template <class T>
void clear_scratch(std::vector<T>& items) {
  release_spare(items);
  items.clear();
}

}  // namespace actorfx::detail
