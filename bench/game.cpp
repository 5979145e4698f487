#include "game.hpp"

#include <algorithm>
#include <numeric>

#include "actorfx/material/parse.hpp"
#include "benchmarks.hpp"
#include "core/definition/material_data.hpp"
#include "core/text.hpp"

namespace actorfx::bench {
namespace {

/// A game's crowd, drawn through the public API.
class GameCrowd {
 public:
  /// The playing actors take turns at `clips`; with none, at all of the material's.
  GameCrowd(Gpu& gpu, GameScript& script, const std::vector<SpriteFrame>& frames,
            const std::string& material_text, std::vector<std::string> clips = {})
      : renderer(gpu.device),
        gpu_(gpu),
        script_(script),
        frames_(frames),
        clips_(std::move(clips)) {
    const Material material = must(parse_material(material_text));
    const detail::MaterialData& data = detail::Access::data(material);
    clips_ = clips_.empty() ? detail::names_of(data.clips) : clips_;
    for (const std::string& clip : clips_) {
      periods_.push_back(
          GameScript::period_of(detail::to_seconds(data.clips[data.find_clip(clip)].length)));
    }
    for (int i = 0; i < script.actors; ++i) {
      const bool is_plain = GameScript::is_prop(i) || clips_.empty();
      actors_.push_back(is_plain ? Actor{}
                                 : world_.spawn(material, {.seed = static_cast<std::uint32_t>(i)}));
    }
    sprites_.resize(script.actors);
    gpu.target.bind();
    must(renderer.prepare(material, {}, frames));
  }

  Contender contender() {
    return {[this] { draw(); }, [this] { move(); }};
  }

  SpriteRenderer renderer;

 private:
  void move() {
    ++frame_;
    for (int i = 0; i < script_.actors && !clips_.empty(); i += GameScript::playing_every) {
      const std::size_t turn = i / GameScript::playing_every % clips_.size();
      const int since = GameScript::clip_frame(i, frame_, periods_[turn]);
      if (since == 0 || frame_ == 1) {
        must(world_.play(actors_[i], clips_[turn]));
        must(world_.seek(actors_[i], clips_[turn], since * frame_seconds));
      }
    }
    auto sprite = sprites_.begin();
    for (const int i : script_.order(frame_)) {
      const auto [red, green, blue, opacity] = GameScript::color_of(i);
      const auto share = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
      const Vec2 corner = script_.position(i, frame_);
      const float half = static_cast<float>(script_.size) / 2;
      *sprite++ = {actors_[i],
                   &frames_[GameScript::frame_of(i, frame_)],
                   {.position = {corner.x + half, corner.y + half},
                    .flip_x = GameScript::is_flipped(i),
                    .tint = {share(red), share(green), share(blue)},
                    .opacity = share(opacity)}};
    }
  }

  void draw() {
    draw_frame(gpu_, world_, renderer, [this] { renderer.draw(world_, sprites_); });
  }

  Gpu& gpu_;
  GameScript& script_;
  const std::vector<SpriteFrame>& frames_;
  std::vector<std::string> clips_;
  std::vector<int> periods_;
  World world_;
  std::vector<Actor> actors_;
  std::vector<Sprite> sprites_;
  int frame_ = 0;
};

}  // namespace

GameScript::GameScript(const Options& options) : CrowdScript(options), order_(options.actors) {
  const int side = page_columns * (size + 2);
  page = {side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side)};
  for (int frame = 0; frame < page_columns * page_columns; ++frame) {
    const Rect rect = rect_of(frame * pages);
    for (std::size_t y = 0; y < static_cast<std::size_t>(size); ++y) {
      std::copy_n(&art.pixels[4 * y * size], 4 * size,
                  &page.pixels[4 * ((rect.y + y) * side + rect.x)]);
    }
  }
}

std::array<std::uint8_t, 4> GameScript::color_of(int sprite) {
  const auto level = [sprite](int step) {
    return static_cast<std::uint8_t>(128 + sprite * step % 128);
  };
  const std::uint8_t opacity = sprite % 11 < 3 ? level(29) : 255;
  return sprite % 3 == 1 ? std::array<std::uint8_t, 4>{255, 255, 255, opacity}
                         : std::array{level(37), level(59), level(83), opacity};
}

int GameScript::frame_of(int sprite, int frame) {
  // Eight frames an animation, at ten a second. The page is the remainder by four.
  const int step = is_prop(sprite) ? 0 : (sprite + frame / 6) % 8;
  const int animation = sprite * 13 % 101 % (frame_count / 8);
  return (animation / pages * 8 + step) * pages + animation % pages;
}

Rect GameScript::rect_of(int frame) const {
  const int cell = frame / pages;
  return {cell % page_columns * (size + 2) + 1, cell / page_columns * (size + 2) + 1, size, size};
}

const std::vector<int>& GameScript::order(int frame) {
  if (std::exchange(ordered_frame_, frame) != frame) {
    std::vector<float> depths(actors);
    for (int i = 0; i < actors; ++i) {
      depths[i] = position(i, frame).y;
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::stable_sort(order_.begin(), order_.end(),
                     [&](int a, int b) { return depths[a] < depths[b]; });
  }
  return order_;
}

Figures run_game(const Options& options) {
  Gpu gpu;
  GameScript script(options);
  std::vector<SpriteFrame> frames;
  for (int frame = 0; frame < GameScript::frame_count; ++frame) {
    frames.push_back({frame < GameScript::pages ? must(gpu.device.create_texture(script.page))
                                                : frames[frame % GameScript::pages].texture,
                      {.rect = script.rect_of(frame)}});
  }
  std::optional<GameCrowd> all_kinds;
  const double prepare_ms =
      time_ms([&] { all_kinds.emplace(gpu, script, frames, fifteen_presets); });
  GameCrowd two(gpu, script, frames, two_presets, {"hit", "die"});
  GameCrowd hit_of_fifteen(gpu, script, frames, fifteen_presets, {"hit"});
  GameCrowd hit_of_two(gpu, script, frames, two_presets, {"hit"});
  GameCrowd plain(gpu, script, frames, "");
  const std::vector<Contender> sides = {all_kinds->contender(),     two.contender(),
                                        hit_of_fifteen.contender(), hit_of_two.contender(),
                                        plain.contender(),          hand_written_peer(gpu, script)};
  const DeviceStats prepared = gpu.device.stats();
  const std::vector<double> ms = median_ms(sides, options.frames);
  const DeviceStats before = gpu.device.stats();
  picture_of(gpu, sides[0]);
  const DeviceStats after = gpu.device.stats();
  if (after.programs_compiled != prepared.programs_compiled) {
    throw std::runtime_error("a frame after prepare compiled a program");
  }
  Figures figures = {
      {"actors", options.actors},
      {"size", options.size},
      {"frame_ms", ms[0]},
      {"two_presets_ms", ms[1]},
      {"plain_ms", ms[4]},
      {"hand_written_ms", ms[5]},
      {"prepare_ms", prepare_ms},
      {"draw_calls", all_kinds->renderer.stats().draw_calls},
      {"offscreen_draws_a_frame",
       static_cast<double>(before.offscreen_draws - prepared.offscreen_draws) /
           (options.frames + warm_up_frames)},
      {"bytes_a_sprite",
       static_cast<double>(after.uploaded_bytes - before.uploaded_bytes) / options.actors},
      {"over_two_presets", ms[0] / ms[1]},
      {"hit_over_two_presets", ms[2] / ms[3]},
      {"over_plain", ms[0] / ms[4]},
      {"over_hand_written", ms[0] / ms[5]}};
  if (driver_draws()) {
    figures.emplace_back("difference_from_hand_written",
                         expect_same_picture(picture_of(gpu, sides[1]), picture_of(gpu, sides[5]),
                                             "the hand-written batch"));
  }
  return figures;
}

}  // namespace actorfx::bench
