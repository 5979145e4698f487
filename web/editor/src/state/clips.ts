// Commands on whole clips, their markers, and the presets that bring them.

import {
  addClip,
  addPreset,
  type Clip,
  copyClip,
  freeName,
  type Marker,
  removeClip,
  renameClip,
  setMarkers,
} from '../document/material';
import { round } from '../document/track';
import type { Preset } from '../engine/engine';
import { t, titleOf } from '../words';
import { notify } from './notices';
import { startProject } from './projects';
import { isUntouched, setPixelArt } from './stock';
import { edit, getState, merge, offerUndo, projectOf, setState } from './store';
import { playAfresh, playClip } from './transport';

const clipNames = () => getState().clips.map(({ name }) => name);

function editInto(clip: string, change: (text: string) => string): void {
  if (edit(change, { view: { clip } })) {
    playAfresh();
  }
}

export function newClip(): void {
  const name = freeName('clip', clipNames());
  editInto(name, (text) => addClip(text, name));
}

export function duplicateClip(from: string): void {
  const name = freeName(from, clipNames());
  editInto(name, (text) => copyClip(text, merge, from, name));
}

export function nameClip(from: string, name: string): void {
  if (clipNames().includes(name)) {
    notify({ tone: 'warning', title: t('There is already a clip named {name}', { name }) });
  } else {
    edit((text) => renameClip(text, merge, from, name), { view: { clip: name } });
  }
}

export function deleteClip(name: string): void {
  if (edit((text) => removeClip(text, merge, name))) {
    offerUndo(t('Deleted the clip {name}', { name }), t('Its effects stay in the material.'));
  }
}

/** The marker stays selected wherever its time puts it. `undefined` removes the one at `index`. */
export function setMarker(
  clip: Clip,
  index: number,
  marker: Marker | undefined,
  gesture?: string,
): void {
  const markers = clip.markers
    .toSpliced(index, 1, ...(marker ? [marker] : []))
    .sort((a, b) => a.time - b.time);
  edit((text) => setMarkers(text, merge, clip.name, markers), { gesture });
  setState({ selectedMarker: marker && markers.indexOf(marker), selectedKey: undefined });
}

export function addMarker(clip: Clip, time: number): void {
  const name = freeName(
    'marker',
    clip.markers.map((marker) => marker.name),
  );
  setMarker(clip, clip.markers.length, { time: round(time, 2), name });
}

/** Work of the user's own is not replaced: it stays behind, as a project. */
export function startFromPreset({ name, source }: Preset): void {
  const project = projectOf(getState());
  const text = getState().own.pixel_art === true ? setPixelArt(source, true) : source;
  if (isUntouched(project.text)) {
    edit(() => text, { view: { clip: name } });
  } else {
    startProject({ ...project, name, text }, { clip: name });
  }
  playAfresh();
}

export function mergePreset({ name }: Preset): void {
  const { text } = projectOf(getState());
  const added = getState().readable ? addPreset(text, merge, name) : undefined;
  if (added?.text === text) {
    playClip(name);
    notify({ tone: 'info', title: t('The material already has {name}', { name: titleOf(name) }) });
    return;
  }
  const clip = added?.clip ?? name;
  editInto(clip, (present) => addPreset(present, merge, name).text);
  if (clip !== name) {
    notify({
      tone: 'info',
      title: t('Added as the clip {clip}', { clip }),
      detail: t('There is already a clip named {name}', { name }),
    });
  }
}
