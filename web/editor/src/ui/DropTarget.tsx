import { ImagePlus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type ParamRef, paramRef } from '../document/material';
import { openDropped, openFiles } from '../files/open';
import { loose } from '../files/read';
import { t } from '../words';
import { commitDraft } from './controls/Entry';

/** The texture slot that is open, or under a drop. */
function slotOf(target: EventTarget | null): ParamRef | undefined {
  const slot =
    document.querySelector('[data-slot][aria-expanded=true]') ??
    (target instanceof Element ? target.closest('[data-slot]') : null);
  const name = slot?.getAttribute('data-slot');
  return name ? paramRef(name) : undefined;
}

/** Takes files that are dropped or pasted anywhere on the page. */
export function DropTarget() {
  // Entering an element comes before leaving the last, so the count is 0 only outside the page.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      handle?: (event: DragEvent) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (event.dataTransfer?.types.includes('Files')) {
          event.preventDefault();
          handle?.(event);
        }
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragenter', () => setDepth((count) => count + 1));
    on('dragleave', () => setDepth((count) => Math.max(count - 1, 0)));
    on('dragover');
    on('drop', (event) => {
      setDepth(0);
      commitDraft();
      if (event.dataTransfer) {
        openDropped(event.dataTransfer, slotOf(event.target));
      }
    });
    // Every pasted image is called image.png, so none is a new version of another.
    const onPaste = ({ clipboardData }: ClipboardEvent) =>
      clipboardData?.files.length &&
      void openFiles(loose(clipboardData.files), { slot: slotOf(null), keepsBoth: true });
    addEventListener('paste', onPaste, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    depth > 0 && (
      <div className="drop-veil">
        <ImagePlus />
        <strong>{t('Drop to open')}</strong>
        <p>
          {t(
            'An image becomes the sprite. To use it as noise or as a texture, drop it on a lit slot.',
          )}
        </p>
      </div>
    )
  );
}
