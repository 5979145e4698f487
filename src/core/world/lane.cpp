#include "core/world/lane.hpp"

#include <cassert>

#include "core/world/storage.hpp"

namespace actorfx::detail {

void Lane::set_extra(std::uint32_t index, const PlayExtra& extra) {
  const Ticks usual_period = clip->loop_length();
  if (extras.empty() && extra.period == usual_period && extra.given == 0 && !extra.fades() &&
      clip->markers.empty()) {
    return;
  }
  extras.reserve(starts.capacity());  // So that it allocates no more often than the others.
  extras.resize(size(), {.period = usual_period});
  extras[index] = extra;
}

std::uint32_t Lane::add(Ticks start, PlayState state, const PlayExtra& extra) {
  const auto index = static_cast<std::uint32_t>(size());
  append(starts, start);
  append(rates, 0.0F);
  append(states, state);
  make_room(outputs, width());
  outputs.resize(size() * width());
  set_extra(index, extra);
  reversed_plays += state.reversed;
  return index;
}

void Lane::remove(std::uint32_t index) {
  assert(index < size() && (extras.empty() || extras.size() == size()));
  const auto remove_from = [index](auto& column) {
    column[index] = column.back();
    column.pop_back();
  };
  reversed_plays -= states[index].reversed;
  remove_from(starts);
  remove_from(rates);
  remove_from(states);
  for (std::size_t i = 0; i < width(); ++i) {
    outputs[index * width() + i] = outputs[size() * width() + i];
  }
  outputs.resize(size() * width());
  if (!extras.empty()) {
    remove_from(extras);
  }
}

void Lane::release_spare_memory() {
  constexpr std::size_t few = 64;
  release_spare(starts, few);
  release_spare(rates, few);
  release_spare(outputs, few * width());
  release_spare(states, few);
  if (extras.capacity() > starts.capacity()) {
    release_spare(extras, few);
  }
}

}  // namespace actorfx::detail
