#include "core/world/value_lists.hpp"

#include <utility>

#include "core/world/storage.hpp"

namespace actorfx::detail {

/// The link that leads to the field's node, or to where that would belong.
std::uint32_t& ValueLists::link_to(std::uint32_t& list, std::uint32_t field) {
  std::uint32_t* link = &list;
  while (*link != 0 && nodes_[*link].field < field) {
    link = &nodes_[*link].next;
  }
  return *link;
}

const Words* ValueLists::find(std::uint32_t list, std::uint32_t field) const {
  while (list != 0 && nodes_[list].field != field) {
    list = nodes_[list].next;
  }
  return list == 0 ? nullptr : &nodes_[list].words;
}

std::uint32_t ValueLists::put(std::uint32_t list, std::uint32_t field, const Words& words) {
  if (first_unused_ == 0) {  // Before link_to, whose result growing would invalidate.
    append(nodes_, {});
    release(static_cast<std::uint32_t>(nodes_.size() - 1));
  }
  std::uint32_t& link = link_to(list, field);
  if (link == 0 || nodes_[link].field != field) {
    const std::uint32_t node = std::exchange(first_unused_, nodes_[first_unused_].next);
    --unused_;
    nodes_[node] = {link, field};
    link = node;
  }
  nodes_[link].words = words;
  return list;
}

std::uint32_t ValueLists::erase(std::uint32_t list, std::uint32_t field) {
  std::uint32_t& link = link_to(list, field);
  if (const std::uint32_t node = link; node != 0 && nodes_[node].field == field) {
    link = std::exchange(nodes_[node].next, 0);
    release(node);
  }
  return list;
}

void ValueLists::release(std::uint32_t list) {
  while (list != 0) {
    const std::uint32_t next = std::exchange(nodes_[list].next, first_unused_);
    first_unused_ = std::exchange(list, next);
    ++unused_;
  }
}

bool ValueLists::worth_compacting(std::size_t owners) const {
  return unused_ > std::max({std::size_t{256}, nodes_.size() / 3, owners / 4});
}

std::uint32_t ValueLists::copy_from(const ValueLists& other, std::uint32_t list) {
  std::uint32_t copy = 0;
  for (; list != 0; list = other[list].next) {
    copy = put(copy, other[list].field, other[list].words);
  }
  return copy;
}

}  // namespace actorfx::detail
