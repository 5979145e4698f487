#include <cstring>

#include "gl/sprite/queue_of.hpp"
#include "runtime/sprites.hpp"

// The export behind web/src/engines/host-batch.ts: an engine's own vertices, turned into records.

namespace actorfx::web {
namespace {

using detail::apply;
using detail::combine;

constexpr std::uint32_t tinted = detail::feature_styled | detail::feature_recolored;

/// What follows each in the list of items is read by the function of its name. A quad is a sprite
/// that brings its own corners and colour.
enum class HostItem { triangles, sprite, whole_actor, quad };

/// The start of a vertex. Its last word has a page in its high half, and 1 in its low half if its
/// position is rounded to a pixel.
struct HostVertex {
  Vec2 position;
  Vec2 uv;
  std::uint32_t color = 0;  ///< sRGB with straight alpha, red in the low byte.
};

/// A run of the engine's vertices and of its indices, which name only those.
struct HostTriangles {
  std::uint32_t first_vertex = 0;
  std::uint32_t vertices = 0;
  std::uint32_t first_index = 0;
  std::uint32_t indices = 0;
  std::uint32_t first_page = 0;  ///< The frame of the vertices' page 0.
};

/// A vertex's colour, and the same as a sprite's tint and opacity.
struct Style {
  std::uint32_t bytes = 0;
  Placement placement{.tint = {0, 0, 0}, .opacity = 0};
};

Affine read_affine(Arguments& in) { return {in.vec2(), in.vec2(), in.vec2()}; }

Affine inverse_of(const Affine& map) {
  const float scale = 1 / (map.right.x * map.down.y - map.right.y * map.down.x);
  Affine inverse{{map.down.y * scale, -map.right.y * scale},
                 {-map.down.x * scale, map.right.x * scale}};
  inverse.origin = detail::turn(inverse, {-map.origin.x, -map.origin.y});
  return inverse;
}

/// Script has checked nothing, as that would cost it a loop. An item that reaches beyond the arrays
/// is left out.
class HostBatch {
 public:
  HostBatch(WebSprites& sprites, const Affine& to_clip, Vec2 pixels, Arguments& in)
      : sprites_(sprites),
        queue_(detail::queue_of(sprites_.renderer)),
        world_(detail::Access::state(in.object<World>())),
        frames_(read_sprite_frames(in)),
        words_(in.array<std::uint32_t>()),
        stride_(std::max(in.unsigned_integer(), 6U)),
        base_vertex_(in.unsigned_integer()),
        wide_indices_(in.flag()),
        indices_(in.array<std::uint16_t>()),
        base_index_(in.unsigned_integer()),
        to_world_(read_affine(in)),
        to_clip_(to_clip),
        from_clip_(inverse_of(to_clip)),
        pixels_(pixels),
        color_(in.color()) {}

  void add(std::span<const std::uint32_t> items) {
    queue_.start_reading();
    next_ = items.data();
    while (next_ < items.data() + items.size()) {
      const auto kind = static_cast<HostItem>(take());
      if (kind == HostItem::triangles) {
        add_triangles(take_triangles());
      } else if (kind == HostItem::whole_actor) {
        add_whole_actor();
      } else {
        add_sprite(/*has_corners=*/kind == HostItem::quad);
      }
    }
  }

 private:
  std::uint32_t take() { return *next_++; }
  float take_real() { return std::bit_cast<float>(take()); }
  Actor take_actor() { return {take(), take()}; }
  HostTriangles take_triangles() {
    return {take() - base_vertex_, take(), take() - base_index_, take(), take()};
  }

  [[nodiscard]] bool has_vertices(std::uint32_t first, std::uint32_t count) const {
    return (std::uint64_t{first} + count) * stride_ <= words_.size();
  }
  [[nodiscard]] bool has(const HostTriangles& run) const {
    return has_vertices(run.first_vertex, run.vertices) &&
           (std::uint64_t{run.first_index} + run.indices) << int{wide_indices_} <= indices_.size();
  }
  /// Counted from the run's first vertex.
  [[nodiscard]] std::uint32_t index(const HostTriangles& run, std::size_t position) const {
    const std::size_t at = run.first_index + position;
    const std::uint32_t given = wide_indices_
                                    ? indices_[2 * at] | std::uint32_t{indices_[2 * at + 1]} << 16U
                                    : indices_[at];
    return given - base_vertex_ - run.first_vertex;
  }
  [[nodiscard]] std::uint32_t last_word(std::size_t vertex) const {
    return words_[vertex * stride_ + stride_ - 1];
  }
  /// From an x and a y as bits.
  [[nodiscard]] Vec2 in_world(const std::uint32_t* words) const {
    const float x = std::bit_cast<float>(words[0]);
    const float y = std::bit_cast<float>(words[1]);
    return {to_world_.origin.x + to_world_.right.x * x + to_world_.down.x * y,
            to_world_.origin.y + to_world_.right.y * x + to_world_.down.y * y};
  }
  /// In the world.
  [[nodiscard]] HostVertex vertex(std::size_t at) const {
    const std::uint32_t* words = &words_[at * stride_];
    const Vec2 position = in_world(words);
    return {(last_word(at) & 1U) != 0 ? rounded(position) : position,
            {std::bit_cast<float>(words[2]), std::bit_cast<float>(words[3])},
            words[4]};
  }
  [[nodiscard, gnu::noinline]] Vec2 rounded(Vec2 position) const {
    // In the steps of the engine's shader, so that half a pixel is more likely to go the same way.
    const auto snap = [](float clip, float pixels) {
      return std::floor((clip * 0.5F + 0.5F) * pixels + 0.5F) / pixels * 2 - 1;
    };
    const Vec2 clip = apply(to_clip_, position);
    return apply(from_clip_, {snap(clip.x, pixels_.x), snap(clip.y, pixels_.y)});
  }
  [[nodiscard]] Color color_of(std::uint32_t bytes) const {
    const auto level = [&](std::uint32_t shift) {
      return static_cast<float>(bytes >> shift & 255U) / 255;
    };
    return {level(0) * color_.r, level(8) * color_.g, level(16) * color_.b, level(24) * color_.a};
  }
  [[nodiscard]] const SpriteFrame* frame(std::size_t at) const {
    return at < frames_.size() ? &frames_[at] : nullptr;
  }

  /// From texels of the untrimmed frame to the world, given three corners of the stored texels.
  [[nodiscard, gnu::always_inline]] static Affine map_of(Vec2 top_left, Vec2 top_right,
                                                         Vec2 bottom_left, const Frame& frame) {
    const auto width = static_cast<float>(frame.rect.width);
    const auto height = static_cast<float>(frame.rect.height);
    Affine map{{(top_right.x - top_left.x) / width, (top_right.y - top_left.y) / width},
               {(bottom_left.x - top_left.x) / height, (bottom_left.y - top_left.y) / height},
               top_left};
    if ((frame.trim_x | frame.trim_y) != 0) {
      map.origin =
          apply(map, {static_cast<float>(-frame.trim_x), static_cast<float>(-frame.trim_y)});
    }
    return map;
  }
  /// The same for four vertices, clockwise from the top left.
  [[nodiscard]] Affine map_of(std::uint32_t first, const Frame& frame) const {
    return map_of(vertex(first).position, vertex(first + 1).position, vertex(first + 3).position,
                  frame);
  }

  void add_sprite(bool has_corners) {
    const Actor actor = take_actor();
    detail::KnownFrame* known = queue_.find_frame(frame(take()));
    const std::uint32_t* own = next_;
    next_ += has_corners ? 7 : 1;
    const std::uint32_t first = *own - base_vertex_;
    if (known == nullptr || !(has_corners || has_vertices(first, 4))) {
      return;
    }
    const std::uint32_t bytes = has_corners ? own[6] : words_[first * stride_ + 4];
    Style& style = styles_[int{actor.generation == 0}];
    if (bytes != style.bytes) {
      const Color color = color_of(bytes);
      style = {bytes, {.tint = {color.r, color.g, color.b}, .opacity = color.a}};
    }
    const Affine map =
        has_corners ? map_of(in_world(own), in_world(own + 2), in_world(own + 4), known->frame)
                    : map_of(first, known->frame);
    queue_.add_mapped(world_, actor, *known, map, style.placement);
  }

  /// Adds the first two triangles as one record, which is a quarter of the bytes, if they are a
  /// parallelogram of one plain colour, as bars are.
  bool add_flat_quad(const HostTriangles& run) {
    if (run.vertices < 4 || run.indices < 6) {
      return false;
    }
    std::uint32_t digits = 0;
    for (std::size_t at = 0; at < 6; ++at) {
      digits = digits << 4U | std::min(index(run, at), 15U);
    }
    // The corners run round it, or in two rows.
    const bool is_round = digits == 0x012023;
    detail::KnownFrame* known =
        queue_.find_frame(frame(run.first_page + (last_word(run.first_vertex) >> 16U)));
    if ((!is_round && digits != 0x012132) || known == nullptr ||
        known->size.x * known->size.y != 1) {
      return false;
    }
    const HostVertex a = vertex(run.first_vertex);
    const HostVertex b = vertex(run.first_vertex + 1);
    const HostVertex c = vertex(run.first_vertex + (is_round ? 3 : 2));
    const HostVertex d = vertex(run.first_vertex + (is_round ? 2 : 3));
    const Affine map{{b.position.x - a.position.x, b.position.y - a.position.y},
                     {c.position.x - a.position.x, c.position.y - a.position.y},
                     a.position};
    const float off = std::abs(c.position.x + map.right.x - d.position.x) +
                      std::abs(c.position.y + map.right.y - d.position.y);
    if (!(off < 0.001F) || a.color != b.color || a.color != c.color || a.color != d.color) {
      return false;
    }
    *queue_.screen.records.append() = {
        map,
        known->record_word | detail::record_tinted |
            queue_.screen.admit(&known->given.texture, Blend::normal, known->features | tinted),
        static_cast<std::uint32_t>(queue_.extras.size() / 4)};
    std::memcpy(queue_.extras.append(4), &tint_of(a.color), 16);
    return true;
  }

  const detail::TintTexel& tint_of(std::uint32_t color) {
    if (color != last_color_) {
      last_color_ = color;
      last_tint_ = detail::tint_texel(color_of(color), 1);
    }
    return last_tint_;
  }

  /// Plain ones, which sample their whole page as the engine's shader does.
  void add_triangles(HostTriangles run) {
    if (!has(run)) {
      return;
    }
    // Later triangles may share a quad's vertices, so those all stay in the run.
    for (HostTriangles rest = run; add_flat_quad(rest);) {
      rest = {rest.first_vertex + 4, rest.vertices - 4, rest.first_index + 6, rest.indices - 6,
              rest.first_page};
      run.first_index = rest.first_index;
      run.indices = rest.indices;
    }
    if (run.indices == 0) {
      return;
    }
    const auto first_texel = static_cast<std::uint32_t>(queue_.extras.size() / 4);
    std::uint32_t* out = queue_.extras.append(std::size_t{8} * run.vertices);
    for (std::uint32_t i = 0; i < run.vertices; ++i, out += 8) {
      const HostVertex given = vertex(run.first_vertex + i);
      std::memcpy(out, &given, 16);
      std::memcpy(out + 4, &tint_of(given.color), 16);
    }
    constexpr std::uint32_t features = detail::feature_triangles | tinted;
    std::uint32_t page = UINT32_MAX;
    std::uint32_t word = 0;
    for (std::size_t at = 0; at + 2 < run.indices; at += 3) {
      const std::array corners = {index(run, at), index(run, at + 1), index(run, at + 2)};
      if (corners[0] >= run.vertices || corners[1] >= run.vertices || corners[2] >= run.vertices) {
        continue;
      }
      if (const std::uint32_t own = last_word(run.first_vertex + corners[0]) >> 16U; own != page) {
        const detail::KnownFrame* known = queue_.find_frame(frame(run.first_page + own));
        if (known == nullptr) {
          continue;
        }
        page = own;
        word =
            known->record_word | detail::record_triangle |
            queue_.screen.admit(&known->given.texture, Blend::normal, known->features | features);
      }
      const auto texel = [&](std::size_t corner) {
        return std::bit_cast<float>(first_texel + 2 * corners[corner]);
      };
      *queue_.screen.records.append() = {{{texel(0), texel(1)}, {texel(2), 0}}, word};
    }
  }

  /// Its vertices and indices are added to the lists, which may still move.
  [[gnu::cold]] Part take_part(const Affine& to_frame, float opacity) {
    const bool is_sprite = static_cast<HostItem>(take()) == HostItem::sprite;
    Part part{.placement = {.pivot = Vec2{}, .blend = static_cast<Blend>(take() & 3U)}};
    const auto own_color = [&](std::uint32_t bytes) {
      Color color = color_of(bytes);
      color.a /= opacity;
      return color;
    };
    if (is_sprite) {
      const std::uint32_t first = take() - base_vertex_;
      if (const SpriteFrame* shown = frame(take()); shown != nullptr && has_vertices(first, 4)) {
        part.frame = shown;
        part.placement.tint = own_color(words_[first * stride_ + 4]);
        part.transform = combine(to_frame, map_of(first, shown->frame));
      }
    } else if (const HostTriangles run = take_triangles(); has(run) && run.vertices > 0) {
      part.frame = frame(run.first_page + (last_word(run.first_vertex) >> 16U));
      part.transform = to_frame;
      part.vertices = {sprites_.part_vertices.data(), run.vertices};
      part.indices = {sprites_.part_indices.data(), run.indices};
      for (std::uint32_t i = 0; i < run.vertices; ++i) {
        const HostVertex given = vertex(run.first_vertex + i);
        sprites_.part_vertices.push_back({given.position, given.uv, own_color(given.color)});
      }
      for (std::uint32_t i = 0; i < run.indices; ++i) {
        sprites_.part_indices.push_back(static_cast<std::uint16_t>(index(run, i)));
      }
    }
    return part;
  }

  [[gnu::cold]] void add_whole_actor() {
    const Actor actor = take_actor();
    const Size size{static_cast<int>(take()), static_cast<int>(take())};
    const Affine map = combine(
        to_world_,
        {{take_real(), take_real()}, {take_real(), take_real()}, {take_real(), take_real()}});
    const float opacity = take_real() * color_.a;
    const Affine to_frame = inverse_of(map);
    sprites_.part_vertices.clear();
    sprites_.part_indices.clear();
    sprites_.parts.resize(take());
    for (Part& part : sprites_.parts) {
      part = take_part(to_frame, opacity);
    }
    const PartVertex* vertices = sprites_.part_vertices.data();
    const std::uint16_t* indices = sprites_.part_indices.data();
    for (Part& part : sprites_.parts) {
      part.vertices = {vertices, part.vertices.size()};
      part.indices = {indices, part.indices.size()};
      vertices += part.vertices.size();
      indices += part.indices.size();
    }
    // An object that is scaled or faded to nothing is no mistake.
    if (opacity > 0 && std::isfinite(to_frame.origin.x + to_frame.origin.y)) {
      queue_.add_mapped_parts(world_, actor, size, sprites_.parts, map, {.opacity = opacity});
    }
  }

  // In the order of the arguments.
  WebSprites& sprites_;
  detail::SpriteQueue& queue_;
  const detail::WorldState& world_;
  std::vector<SpriteFrame> frames_;
  std::span<const std::uint32_t> words_;
  std::uint32_t stride_;       ///< Words a vertex.
  std::uint32_t base_vertex_;  ///< The engine's number for the first vertex of `words_`.
  bool wide_indices_;          ///< Each is two of `indices_`.
  std::span<const std::uint16_t> indices_;
  std::uint32_t base_index_;
  Affine to_world_;
  Affine to_clip_;  ///< From the world.
  Affine from_clip_;
  Vec2 pixels_;
  Color color_;  ///< Multiplies every vertex's.

  const std::uint32_t* next_ = nullptr;
  // What the last colour came to: of an actor, of a plain sprite, and of a plain vertex.
  std::array<Style, 2> styles_;
  std::uint32_t last_color_ = 0;
  detail::TintTexel last_tint_{0, 0, 0, 0};
};

}  // namespace

/// A whole pass, in the engine's viewport, clipping and blending.
ACTORFX_EXPORT(host_draw) {
  auto& sprites = in.object<WebSprites>();
  const Affine to_clip = read_affine(in);
  const Vec2 pixels = in.vec2();
  const auto& [right, down, origin] = to_clip;
  SpritePass pass{.matrix = Mat4{right.x, right.y, 0, 0, down.x, down.y, 0, 0, 0, 0, 1, 0, origin.x,
                                 origin.y, 0, 1},
                  .host_clipping = true,
                  .host_blending = true,
                  .encoded_tints = true};
  in.optional(pass.alpha_cutoff, &Arguments::real);
  sprites.renderer.begin(pass);
  HostBatch batch(sprites, to_clip, pixels, in);
  batch.add(in.array<std::uint32_t>());
  return sprites.renderer.end();
}

}  // namespace actorfx::web
