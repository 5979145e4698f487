#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene/scene_renderer.hpp"

namespace actorfx::detail {

/// Plays a scene into pictures, one at a time, so that memory does not grow with their number.
class Bake {
 public:
  /// Reads every file and settles the timeline and the canvas. It needs no GL.
  static Result<Bake> plan(const RenderRequest& request, const SceneFiles& files);
  /// Once, before drawing. The device must outlive this Bake. It compiles the user's own effects,
  /// so that a faulty one fails now, even if it stays idle; drawing compiles the rest.
  Status prepare(
      Device& device, KeepGoing keep_going = [] { return Status(); });
  /// After `prepare`, to check a scene without drawing it.
  Status compile_all() { return compile(actors_.materials()); }

  /// With straight alpha. Any scene time will do, but forwards is faster.
  Result<Image> draw_at(double time);
  Result<Image> draw_frame(int frame) { return draw_at(timeline_.time(frame)); }

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Canvas& canvas() const { return canvas_; }
  /// Every pixel of every frame has alpha 255.
  [[nodiscard]] bool opaque() const { return opaque_; }
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }
  [[nodiscard]] std::size_t actor_count() const { return actors_.size(); }
  /// The most in one frame so far.
  [[nodiscard]] std::uint64_t draw_calls() const { return draw_calls_; }

 private:
  Status compile(const std::vector<Material>& materials);

  KeepGoing keep_going_;
  SceneWorld actors_;
  std::unique_ptr<SceneRenderer> renderer_;
  Timeline timeline_;
  Canvas canvas_;
  Target target_ = Target::sprite;
  bool opaque_ = false;
  std::vector<Error> warnings_;
  Device* device_ = nullptr;
  std::uint64_t draw_calls_ = 0;
};

}  // namespace actorfx::detail
