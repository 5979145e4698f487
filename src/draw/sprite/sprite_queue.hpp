#pragma once

#include "draw/sprite/frame_table.hpp"
#include "draw/sprite/offscreen_work.hpp"
#include "draw/sprite/placing.hpp"

namespace actorfx::detail {

/// What all sprite queues of one device share, and what that device can do.
struct SpriteResources {
  PageTable pages;
  EffectPlans plans{Target::sprite};
  OffscreenAtlas atlas;
  int max_texture_size = 0;
  int max_samplers = 0;  ///< In a fragment shader.

  /// The most pages that leave a program of this material enough samplers.
  [[nodiscard]] std::uint32_t page_limit(const EffectPlan& plan) const;
};

struct QueueOptions {
  bool y_up = false;
  bool all_active = false;  ///< For a debug view, which shows idle effects too.
  float pixels_a_unit = 1;  ///< Sizes margins that are given in screen pixels.
};

/// Turns sprites and whole actors into batches and the bytes that their shaders read. It is plain
/// data: after `finish`, a back end uploads the runs, draws `offscreen`'s rounds and then the
/// batches.
class SpriteQueue {
 public:
  explicit SpriteQueue(SpriteResources& resources)
      : frames(resources.pages), resources_(resources) {}

  void begin(const QueueOptions& options);
  void add(const WorldState& world, std::span<const Sprite> sprites);
  void add_parts(const WorldState& world, Actor actor, Size size, std::span<const Part> parts,
                 const Placement& placement);

  // For a host that has placed its sprites itself. `map` leads from texels of the frame to the
  // pass's positions, and only the colours of `placement` are read.
  /// Call before add_mapped, and again if the world or a frame may have changed.
  void start_reading() {
    reader_.reset();
    frames.forget_addresses();
  }
  void add_mapped(const WorldState& world, Actor actor, KnownFrame& known, const Affine& map,
                  const Placement& placement);
  void add_mapped_parts(const WorldState& world, Actor actor, Size size,
                        std::span<const Part> parts, const Affine& map, const Placement& placement);
  /// Null, after noting the error, if it cannot be drawn.
  KnownFrame* find_frame(const SpriteFrame* frame) {
    KnownFrame* known = frame != nullptr ? frames.find(*frame) : nullptr;
    return known != nullptr ? known : add_frame(frame);
  }

  void finish();
  /// Lets go of the materials.
  void release();
  /// Keeps the first error since begin.
  void fail(const Error& error);

  SpriteBatches screen;
  FrameTable frames;
  GrowingArray<std::uint32_t> extras;  ///< In whole texels.
  GrowingArray<QuadBlock> quad_blocks;
  OffscreenWork offscreen;
  std::size_t sprite_count = 0;
  Status status;

 private:
  /// What an actor's effects are drawn on: a frame of a page, or flattened parts.
  struct Picture {
    KnownFrame* known = nullptr;  ///< Null for the parts that are pending from `first_part` on.
    std::size_t first_part = 0;
    Size size;
    Rect stored;
    Rect body;  ///< Of parts.
    bool nearest = false;
  };
  /// How far the last active sprite's effects reached, and what that depended on.
  struct Extent {
    InstanceSet active = 0;
    Size size;
    float area = 0;  ///< Square units a texel.
    std::array<int, 4> margin{};
    int padding = 0;
  };
  struct PlacedPart {
    const Part* part = nullptr;
    std::size_t frame = 0;  ///< Its position in `frames`.
    Affine map;             ///< Into the actor's frame.
  };
  struct PieceRun {
    std::size_t record = 0;
    std::uint32_t count = 0;
  };

  KnownFrame* add_frame(const SpriteFrame* frame);
  void add_sprite(const WorldState& world, Actor actor, KnownFrame& known, const Affine& map,
                  const Placement& placement);
  /// Leaves in `values.active` the instances that are to be drawn, and their plan in `effects_`.
  /// False, after noting the error, if the actor cannot be drawn.
  [[gnu::always_inline]] bool read_actor(const WorldState& world, Actor actor,
                                         ActorValues& values) {
    values = {&plain_, &Access::data(plain_)};
    if (actor != Actor{} && !(options_.all_active ? reader_.read_all(world, actor, values)
                                                  : reader_.read(world, actor, values))) {
      return refuse_stale_actor();
    }
    if (values.active == 0 && !options_.all_active) {
      return true;
    }
    if (effects_data_ != values.data && !choose_material(*values.material)) [[unlikely]] {
      return false;
    }
    values.active =
        effects_.plan->traits.applies & (options_.all_active ? all_instances : values.active);
    return true;
  }

  bool refuse_stale_actor();
  bool choose_material(const Material& material);
  /// Fills in a record, and writes the extras for its style so that a value block can follow them.
  /// `features` include its style_features.
  void write_record(SpriteRecord& record, const Affine& map, std::uint32_t frame,
                    std::uint32_t features, const Placement& placement) {
    record.place = map;
    record.extra = static_cast<std::uint32_t>(extras.size() / 4);
    record.frame = frame | ((features & feature_styled) != 0
                                ? write_style(placement.tint, placement.opacity, placement.z)
                                : 0);
  }
  /// Returns the flags that say what it wrote.
  std::uint32_t write_style(const Color& tint, float opacity, float z);
  /// Adds the most usual record: a plain one, or an active `actor` with no sections or pieces.
  [[gnu::always_inline]] void add_within_frame(const KnownFrame& known, const ActorValues* actor,
                                               const Affine& map, const Placement& placement) {
    const Texture* texture = &known.given.texture;
    const std::uint32_t features =
        known.features | style_features(placement.tint, placement.opacity, placement.z);
    const std::uint32_t flags =
        actor == nullptr
            ? screen.admit(texture, placement.blend, features)
            : screen.admit_active(texture, placement.blend, features, effects_, actor->active);
    write_record(*screen.records.append(), map, known.record_word | flags, features, placement);
    if (actor != nullptr) {
      effects_.plan->add_block(*actor, extras, [](std::uint32_t* out) { return out; });
    }
  }
  void add_picture(const Picture& picture, ActorValues& actor, const Affine& map,
                   const Placement& placement);
  void measure(const Picture& picture, const ActorValues& actor, const Affine& map);
  Result<std::uint32_t> request_offscreen(const Picture& picture, const ActorValues& actor,
                                          int padding, OffscreenUse& use);
  std::size_t field_job(KnownFrame& known);
  void write_block(const Picture& picture, const ActorValues& actor, OffscreenUse& use);
  void add_pieces(const Picture& picture, const ActorValues& actor, const SpriteRecord& body,
                  bool behind);
  void add_quad_blocks();

  bool place_part(const Part& part, PlacedPart& placed);
  bool has_triangles(const Part& part);
  void add_loose_triangles(PlacedPart placed, const Affine& map, const Placement& placement);
  void add_loose_parts(std::span<const Part> parts, const Affine& map, const Placement& placement);
  void add_pending_part(const PlacedPart& placed);
  Result<Picture> measure_parts(Size size, bool with_body);
  template <class Emit>
  void add_triangles(const PlacedPart& placed, const Affine& map, const Color& tint, float z,
                     Emit emit);

  SpriteResources& resources_;
  QueueOptions options_;
  const Material plain_;
  ValueReader reader_;
  std::vector<float> own_values_;  ///< Of the last actor that had some in the world's terms.
  BatchEffects effects_;           ///< Of the last active actor.
  const MaterialData* effects_data_ = nullptr;
  Extent extent_;
  std::vector<PlacedPart> placed_;
  std::vector<PieceRun> piece_runs_;
};

Error not_finite_error();

}  // namespace actorfx::detail
