#include "gl/program_cache.hpp"

#include <bit>

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

template <class GetLog>
std::string read_log(GetLog get_log, GlName object) {
  std::string log(4096, '\0');
  int length = 0;
  get_log(object, static_cast<int>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

ShaderText with_version(const GlApi& gl, const ShaderText& code) {
  ShaderText whole;
  whole.add(gl.is_desktop() ? "#version 330 core\n"
                            : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                              "precision highp sampler2D;\n");
  whole.add(code);
  return whole;
}

std::string text_of(const ProgramSource& source) {
  return source.vertex.text() + source.fragment.text();
}

/// In 16-bit floats: a driver may round a filtered byte to a byte, which a narrow edge magnifies
/// into steps.
Result<GlObject> make_noise_texture(GlContext& context, StateGuard& state,
                                    const TextureData& data) {
  std::vector<float> shares(data.pixels.begin(), data.pixels.end());
  for (float& share : shares) {
    share /= 255;
  }
  return make_texture(context, state, {data.width, data.height}, texels_r16f, shares.data());
}

}  // namespace

LinkedProgram::LinkedProgram(GlContext& context, const ProgramSource& source)
    : object(context, GlObject::Kind::program),
      shaders_{GlObject(context, GlObject::Kind::vertex_shader),
               GlObject(context, GlObject::Kind::fragment_shader)} {
  const GlApi& gl = context.gl;
  ++context.stats.programs_compiled;
  for (std::size_t i = 0; i < shaders_.size(); ++i) {
    const ShaderText whole = with_version(gl, i == 0 ? source.vertex : source.fragment);
    const char* text = whole.text().c_str();
    gl.ShaderSource(shaders_[i].name(), 1, &text, nullptr);
    gl.CompileShader(shaders_[i].name());
    gl.AttachShader(object.name(), shaders_[i].name());
  }
  gl.LinkProgram(object.name());
}

Status LinkedProgram::finish(StateGuard& state, const ProgramSource& source) {
  if (!shaders_[0]) {
    return {};
  }
  const GlApi& gl = state.gl;
  const GlName name = object.name();
  int linked = 0;
  gl.GetProgramiv(name, glc::link_status, &linked);
  for (std::size_t i = 0; linked == 0 && i < shaders_.size(); ++i) {
    int compiled = 0;
    gl.GetShaderiv(shaders_[i].name(), glc::compile_status, &compiled);
    if (compiled == 0) {
      return with_version(gl, i == 0 ? source.vertex : source.fragment)
          .blame(read_log(gl.GetShaderInfoLog, shaders_[i].name()));
    }
  }
  if (linked == 0) {
    return ShaderText().blame(read_log(gl.GetProgramInfoLog, name));
  }
  shaders_ = {};
  state.use_program(name);
  int unit = 0;
  for (const std::string& sampler : source.samplers) {
    gl.Uniform1i(gl.GetUniformLocation(name, sampler.c_str()), unit++);
  }
  for (const ShaderTexture& texture : source.textures) {
    gl.Uniform1i(gl.GetUniformLocation(name, texture.identifier.c_str()), unit++);
  }
  for (const std::string& uniform : source.uniforms) {
    locations.push_back(gl.GetUniformLocation(name, uniform.c_str()));
  }
  shared_location = gl.GetUniformLocation(name, "fx_shared");
  return {};
}

Result<LinkedProgram> link_program(GlContext& context, StateGuard& state,
                                   const ProgramSource& source) {
  LinkedProgram program(context, source);
  ACTORFX_TRY(program.finish(state, source));
  return program;
}

void MaterialProgram::bind(StateGuard& state) const {
  state.use_program(linked->object.name());
  if (linked->shared_location >= 0) {
    state.gl.Uniform4fv(linked->shared_location, static_cast<int>(shared.size() / 4),
                        shared.data());
  }
  int unit = first_texture_unit;
  for (const auto& texture : textures) {
    state.bind_texture(unit++, texture->name(), 0);
  }
}

ProgramCache::Entry* ProgramCache::find(const ProgramRequest& request, bool or_prepared) {
  const ProgramKey& key = request.key;
  const auto cost = [](const Entry& entry) {
    return std::pair(std::popcount(entry.key.instances), std::popcount(entry.key.features));
  };
  Entry* best = nullptr;
  const auto [first, last] = entries_.equal_range(&Access::data(*request.material));
  for (auto at = first; at != last; ++at) {
    Entry& entry = at->second;
    const bool is_same = entry.key.instances == key.instances && entry.key.features == key.features;
    const bool will_do = or_prepared && entry.prepared &&
                         (key.instances & ~entry.key.instances) == 0 &&
                         (key.features & ~entry.key.features) == 0;
    // A dead material's address may have gone to a new one.
    if ((is_same || will_do) && entry.key.kind == key.kind && entry.key.target == key.target &&
        entry.view == key.view && !entry.material.expired() &&
        (best == nullptr || cost(entry) < cost(*best))) {
      best = &entry;
    }
  }
  return best;
}

const Result<MaterialProgram>& ProgramCache::get(StateGuard& state, const ProgramRequest& request) {
  const Entry* found = find(request, /*or_prepared=*/true);
  return (found != nullptr
              ? *found
              : add(state, request,
                    request.make(Access::data(*request.material), *request.plan, request.key)))
      .program;
}

Result<std::vector<std::size_t>> ProgramCache::prepare(StateGuard& state,
                                                       std::span<const ProgramRequest> requests) {
  std::map<std::size_t, Result<ProgramSource>> sources;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const ProgramRequest& request = requests[i];
    if (find(request, /*or_prepared=*/false) == nullptr) {
      const auto made = sources.emplace(
          i, request.make(Access::data(*request.material), *request.plan, request.key));
      if (made.first->second) {
        start(*made.first->second);
      }
    }
  }
  std::vector<std::size_t> fresh;
  Status status;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    Entry* entry = find(requests[i], /*or_prepared=*/false);
    entry = entry != nullptr ? entry : &add(state, requests[i], sources.at(i));
    if (!entry->program) {
      status = status ? entry->program.error() : status;
    } else if (!std::exchange(entry->prepared, true)) {
      fresh.push_back(i);
    }
  }
  ACTORFX_TRY(status);
  return fresh;
}

ProgramCache::Entry& ProgramCache::add(StateGuard& state, const ProgramRequest& request,
                                       const Result<ProgramSource>& source) {
  Result<MaterialProgram> program = source ? build(state, *source) : source.error();
  const Status uploaded = program ? add_textures(state, *source, *program) : Status();
  if (!uploaded) {
    program = uploaded.error();
  }
  if (!program && program.error().file.empty()) {
    program = Error{request.material->name(), 0, program.error().cause, program.error().cure};
  }
  Entry entry{Access::watch(*request.material), request.key, std::string(request.key.view),
              std::move(program)};
  entry.key.view = {};
  if (!uploaded) {
    // Not remembered, as there may be memory for the next try.
    return passing_failure_.emplace(std::move(entry));
  }
  if (entry.program) {
    entry.program->key = entry.key;
  }
  return entries_.emplace(&Access::data(*request.material), std::move(entry))->second;
}

std::shared_ptr<LinkedProgram> ProgramCache::start(const ProgramSource& source) {
  std::shared_ptr<LinkedProgram>& program = programs_[text_of(source)];
  if (!program) {
    program = std::make_shared<LinkedProgram>(context_, source);
  }
  return program;
}

Result<MaterialProgram> ProgramCache::build(StateGuard& state, const ProgramSource& source) {
  if (source.samplers.size() + source.textures.size() >
      static_cast<std::size_t>(context_.max_samplers)) {
    return Error{"", 0,
                 "the material has " + std::to_string(source.textures.size()) +
                     " different textures, too many for this GPU",
                 "Let its effects share a noise, or split it in two"};
  }
  const std::shared_ptr<LinkedProgram> linked = start(source);
  ACTORFX_TRY(linked->finish(state, source));
  return MaterialProgram{linked, source.shared, {}, static_cast<int>(source.samplers.size())};
}

Status ProgramCache::add_textures(StateGuard& state, const ProgramSource& source,
                                  MaterialProgram& program) {
  for (const ShaderTexture& texture : source.textures) {
    ACTORFX_TAKE(program.textures.emplace_back(), upload(state, *texture.data));
  }
  return {};
}

Result<std::shared_ptr<const GlObject>> ProgramCache::upload(StateGuard& state,
                                                             const TextureData& data) {
  const Size size{data.width, data.height};
  ACTORFX_TRY(check_texture_size(context_, size, data.path));
  std::shared_ptr<const GlObject>& texture = textures_[data.hash];
  if (!texture) {
    // Premultiplied bytes would blur the colours that a palette must match exactly.
    ACTORFX_TAKE(GlObject made, data.channels == 1
                                    ? make_noise_texture(context_, state, data)
                                    : make_color_texture(context_, state, size, data.pixels.data(),
                                                         {.precise = true}));
    texture = std::make_shared<const GlObject>(std::move(made));
    for (const GlEnum key : {glc::texture_min_filter, glc::texture_mag_filter}) {
      state.gl.TexParameteri(
          glc::texture_2d, key,
          static_cast<int>(data.filter == Filter::linear ? glc::linear : glc::nearest));
    }
  }
  return texture;
}

void ProgramCache::collect() {
  if (std::erase_if(entries_, [](const auto& entry) { return entry.second.material.expired(); }) >
      0) {
    const auto unused = [](const auto& entry) { return entry.second.use_count() <= 1; };
    std::erase_if(programs_, unused);
    std::erase_if(textures_, unused);
  }
}

void ProgramCache::clear() {
  entries_.clear();
  programs_.clear();
  textures_.clear();
}

}  // namespace actorfx::detail
