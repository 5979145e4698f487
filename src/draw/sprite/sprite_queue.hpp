#pragma once

#include "draw/sprite/frame_table.hpp"
#include "draw/sprite/offscreen_work.hpp"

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

  KnownFrame* find_frame(const SpriteFrame* frame);
  bool read_actor(const WorldState& world, Actor actor, ActorValues& values);
  SpriteRecord make_record(const Affine& map, std::uint32_t frame, const Color& tint, float opacity,
                           float z);
  void add_picture(const Picture& picture, const ActorValues& actor, const Affine& map,
                   const Placement& placement);
  void measure(const Picture& picture, const ActorValues& actor, const Affine& map);
  Result<std::uint32_t> request_offscreen(const Picture& picture, const ActorValues& actor,
                                          int padding, OffscreenUse& use);
  std::size_t field_job(KnownFrame& known);
  void write_block(const Picture& picture, const ActorValues& actor, OffscreenUse& use);
  void add_pieces(const Picture& picture, const ActorValues& actor, const SpriteRecord& body,
                  bool behind);
  void add_quad_blocks();

  void place_part(const Part& part);
  Result<Picture> measure_parts(Size size, bool with_body);
  template <class Emit>
  void add_part(const PlacedPart& placed, const Affine& map, const Color& tint, float z, Emit emit);

  SpriteResources& resources_;
  QueueOptions options_;
  const Material plain_;
  ValueReader reader_;
  BatchEffects effects_;  ///< Of the last active actor.
  Extent extent_;
  std::vector<PlacedPart> placed_;
  std::vector<PieceRun> piece_runs_;
};

Error not_finite_error();

}  // namespace actorfx::detail
