import { ListFilter, Plus, Search } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import * as aria from 'react-aria-components';
import type { Preset } from '../../engine/engine';
import { mergePreset, startFromPreset } from '../../state/clips';
import { isUntouched } from '../../state/stock';
import { engine, getState, projectOf, useEditor } from '../../state/store';
import { helpOf, t, titleOf } from '../../words';
import { Choice, IconButton, Modal, Pixels } from '../controls/basic';
import { useShots } from './film';

const frameMilliseconds = 80;

export const presetHelp = ({ name, help }: Preset) => helpOf(`preset ${name}`, help);

function PresetCard({ preset, isPlaying }: { preset: Preset; isPlaying: boolean }) {
  const card = useRef<HTMLDivElement>(null);
  const [isInSight, setInSight] = useState(false);
  const { still, film } = useShots(preset, isInSight, isPlaying);
  const [step, setStep] = useState(0);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting ?? false),
    );
    if (card.current) {
      observer.observe(card.current);
    }
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    const timer = isPlaying
      ? setInterval(() => setStep((previous) => previous + 1), frameMilliseconds)
      : undefined;
    return () => clearInterval(timer);
  }, [isPlaying]);
  return (
    <div ref={card} className="preset-card" title={presetHelp(preset)}>
      <Pixels className="thumbnail" image={isPlaying && film ? film[step % film.length] : still} />
      <span className="ellipsis">{titleOf(preset.name)}</span>
    </div>
  );
}

function AddOrStart({ preset, onClose }: { preset: Preset; onClose: () => void }) {
  return (
    <Modal title={titleOf(preset.name)} onClose={onClose}>
      <p>{presetHelp(preset)}</p>
      <p className="hint">
        {t('Add the preset to your material as another clip, or start a new project from it?')}
      </p>
      <div className="actions">
        <aria.Button className="button quiet" slot="close">
          {t('Cancel')}
        </aria.Button>
        <aria.Button className="button" slot="close" onPress={() => startFromPreset(preset)}>
          {t('New project')}
        </aria.Button>
        <aria.Button
          className="button primary"
          slot="close"
          autoFocus
          onPress={() => mergePreset(preset)}
        >
          {t('Add to material')}
        </aria.Button>
      </div>
    </Modal>
  );
}

/** Every word must be in its name, family or help, in English or in the interface's language. */
function matches(preset: Preset, query: string): boolean {
  const { name, family, help } = preset;
  const words = [name, family, help, titleOf(name), titleOf(family), presetHelp(preset)];
  const text = words.join(' ').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function Gallery() {
  const current = useEditor((state) =>
    engine.presets.find(({ source }) => source === projectOf(state).text),
  );
  const [asking, setAsking] = useState<Preset>();
  const [query, setQuery] = useState('');
  const [chosenFamily, setFamily] = useState('');
  const families = engine.families
    .filter((family) => chosenFamily === '' || family === chosenFamily)
    .map((family) => ({
      family,
      presets: engine.presets.filter(
        (preset) => preset.family === family && matches(preset, query),
      ),
    }))
    .filter(({ presets }) => presets.length > 0);
  const choose = (preset: Preset) =>
    isUntouched(projectOf(getState()).text) ? startFromPreset(preset) : setAsking(preset);
  const item = (preset: Preset) => (
    <aria.GridListItem
      key={preset.name}
      id={preset.name}
      className={preset === current ? 'preset current' : 'preset'}
      textValue={titleOf(preset.name)}
      onAction={() => choose(preset)}
    >
      {({ isHovered, isFocusVisible }) => (
        <>
          <PresetCard preset={preset} isPlaying={isHovered || isFocusVisible} />
          <IconButton
            icon={Plus}
            label={t('Add {name} to the material', { name: titleOf(preset.name) })}
            onPress={() => mergePreset(preset)}
          />
        </>
      )}
    </aria.GridListItem>
  );
  return (
    <>
      <div className="gallery-filter">
        <aria.SearchField
          className="search"
          aria-label={t('Search presets')}
          value={query}
          onChange={setQuery}
        >
          <Search />
          <aria.Input className="input" placeholder={t('Search presets')} />
        </aria.SearchField>
        <Choice
          icon={ListFilter}
          label={t('Family')}
          value={chosenFamily}
          options={[
            { id: '', label: t('All families') },
            ...engine.families.map((id) => ({ id, label: titleOf(id) })),
          ]}
          onChange={setFamily}
        />
      </div>
      <aria.GridList
        className="gallery scroll"
        aria-label={t('Presets')}
        layout="grid"
        keyboardNavigationBehavior="tab"
        renderEmptyState={() => <p className="empty">{t('No preset matches.')}</p>}
      >
        {families.map(({ family, presets }) => (
          <aria.GridListSection key={family} id={`family ${family}`} className="family">
            <aria.GridListHeader className="caption">{titleOf(family)}</aria.GridListHeader>
            {presets.map(item)}
          </aria.GridListSection>
        ))}
      </aria.GridList>
      {asking && <AddOrStart preset={asking} onClose={() => setAsking(undefined)} />}
    </>
  );
}
