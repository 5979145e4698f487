#include "draw/sprite/offscreen_work.hpp"

#include <cassert>

namespace actorfx::detail {
namespace {

Size cell_size(const OffscreenJob& job) {
  return {job.stored.width + 2 * job.padding, job.stored.height + 2 * job.padding};
}

}  // namespace

void OffscreenWork::clear() {
  pending.clear();
  jobs.clear();
  uses.clear();
  precise = false;
  rounds.clear();
  parts.clear();
  fields.truncate();
}

/// Returns the first use for which there is no room.
std::size_t OffscreenWork::pack_from(std::size_t first_use, OffscreenAtlas& atlas) {
  ++tries_;
  new_jobs_.clear();
  atlas.start_round();
  for (std::size_t use = first_use; use < uses.size(); ++use) {
    OffscreenJob& job = jobs[uses[use].job];
    if (std::exchange(job.placed_in, tries_) == tries_) {
      continue;
    }
    if (const Rect* kept = job.key ? atlas.find(*job.key) : nullptr) {
      job.cell = *kept;
    } else if (const std::optional<Rect> cell = atlas.place(cell_size(job), job.key)) {
      job.cell = *cell;
      new_jobs_.push_back(uses[use].job);
    } else {
      return use;
    }
  }
  return uses.size();
}

void OffscreenWork::add_round(std::size_t before_batch) {
  OffscreenRound round{.before_batch = before_batch,
                       .first_batch = parts.batches.size() - 1,
                       .first_field = fields.size()};
  for (const std::size_t index : new_jobs_) {
    const OffscreenJob& job = jobs[index];
    const Rect& cell = job.cell;
    for (std::size_t at = job.first_part; at < job.end_part; ++at) {
      const PendingPart& part = pending[at];
      SpriteRecord record = part.record;
      record.frame |= parts.admit(&part.texture, part.blend, part.features);
      record.place.origin.x += static_cast<float>(cell.x + job.padding - job.stored.x);
      record.place.origin.y += static_cast<float>(cell.y + job.padding - job.stored.y);
      *parts.records.append() = record;
    }
    if (job.padding > 0) {
      *fields.append() = {pack_pair(cell.x, cell.y),
                          pack_pair(cell.x + cell.width, cell.y + cell.height),
                          static_cast<std::uint32_t>(job.search)};
    }
  }
  parts.open(BatchBreak::none);
  round.batches = parts.batches.size() - 1 - round.first_batch;
  round.fields = fields.size() - round.first_field;
  rounds.push_back(round);
}

void OffscreenWork::plan(OffscreenAtlas& atlas, int max_side, SpriteBatches& screen,
                         GrowingArray<FrameTexel>& frames, GrowingArray<std::uint32_t>& extras) {
  // A single picture that is larger than the budget still gets its room.
  const int usual = std::min(largest_atlas_side, max_side);
  Size limit{usual, usual};
  for (const OffscreenJob& job : jobs) {
    const Size cell = cell_size(job);
    limit = {std::max(limit.width, cell.width), std::max(limit.height, cell.height)};
  }
  if (!jobs.empty()) {
    atlas.keep_within(limit);
  }
  for (std::size_t first = 0; first < uses.size();) {
    const bool had_fields = atlas.keeps_fields();
    const std::size_t end = pack_from(first, atlas);
    if (end < uses.size()) {
      const bool is_small = atlas.size().height < roomy_atlas_side;
      if ((is_small || !had_fields) && atlas.grow(limit)) {
        continue;
      }
      atlas.forget();
      if (had_fields) {
        continue;
      }
    }
    assert(end > first);
    add_round(first == 0 ? 0 : screen.split_at(uses[first].record));
    for (; first < end; ++first) {
      const OffscreenUse& use = uses[first];
      const OffscreenJob& job = jobs[use.job];
      const int x = job.cell.x + job.padding;
      const int y = job.cell.y + job.padding;
      if (use.frame_texel) {
        frames[*use.frame_texel].rect_origin = pack_pair(x, y);
      }
      if (use.field_word) {
        extras[*use.field_word] = pack_pair(x - job.stored.x, y - job.stored.y);
      }
    }
  }
  parts.finish();
}

}  // namespace actorfx::detail
