#include "draw/sprite/sprite_batches.hpp"

#include <cassert>

namespace actorfx::detail {

void SpriteBatches::clear() {
  records.truncate();
  batches.clear();
  open(BatchBreak::none);
}

void SpriteBatches::finish() {
  if (!batches.empty()) {
    SpriteBatch& last = batches.back();
    last.quads = last.count = records.size() - last.first;
    if (last.count == 0) {
      batches.pop_back();
    }
  }
}

void SpriteBatches::open(BatchBreak reason) {
  if (!batches.empty() && batches.back().first == records.size()) {
    reason = batches.back().reason;
  }
  finish();
  batches.push_back({.first = records.size(), .reason = reason});
  open_pages_.fill(~std::uint64_t{0});
}

bool SpriteBatches::change_effects(const BatchEffects& effects) {
  const bool has_other = batches.back().effects.material.has_value();
  const bool is_full = has_other || batches.back().page_count > effects.page_limit;
  if (is_full) {
    open(has_other ? BatchBreak::material : BatchBreak::texture);
  }
  batches.back().effects = effects;
  return is_full;
}

std::uint32_t SpriteBatches::make_room(const Texture* texture, Blend mode) {
  if (mode != batches.back().blend) {
    open(BatchBreak::blend);
  } else if (batches.back().page_count == batches.back().effects.page_limit) {
    open(BatchBreak::texture);
  }
  SpriteBatch& batch = batches.back();
  batch.blend = mode;
  if (texture == nullptr) {
    return flattened_page;
  }
  batch.pages[batch.page_count] = *texture;
  open_pages_[batch.page_count] = std::bit_cast<std::uint64_t>(*texture);
  return batch.page_count++;
}

std::size_t SpriteBatches::split_at(std::size_t record) {
  const auto whole = std::find_if(batches.begin(), batches.end(), [&](const SpriteBatch& batch) {
    return record < batch.first + batch.count;
  });
  assert(whole != batches.end());
  const auto position = static_cast<std::size_t>(whole - batches.begin());
  if (whole->first == record) {
    return position;
  }
  SpriteBatch rest = *whole;
  whole->quads = whole->count = record - whole->first;
  rest.quads = rest.count -= whole->count;
  rest.first = record;
  rest.reason = BatchBreak::texture;
  batches.insert(whole + 1, std::move(rest));
  return position + 1;
}

}  // namespace actorfx::detail
