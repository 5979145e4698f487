import * as aria from 'react-aria-components';
import { t } from '../../words';
import { FileList } from './FileList';
import { Gallery } from './Gallery';

export function Library() {
  return (
    <aside className="panel library" aria-label={t('Library')}>
      <aria.Tabs className="tabs">
        <aria.TabList className="bar tab-list" aria-label={t('Library')}>
          <aria.Tab id="presets">{t('Presets')}</aria.Tab>
          <aria.Tab id="files">{t('Files')}</aria.Tab>
        </aria.TabList>
        <aria.TabPanel id="presets" className="tabs" shouldForceMount>
          <Gallery />
        </aria.TabPanel>
        <aria.TabPanel id="files" className="scroll">
          <FileList />
        </aria.TabPanel>
      </aria.Tabs>
    </aside>
  );
}
