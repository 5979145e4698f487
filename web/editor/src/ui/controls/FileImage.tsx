import { useEffect, useState } from 'react';

export function FileImage({ bytes }: { bytes: Uint8Array | undefined }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const created = bytes && URL.createObjectURL(new Blob([bytes as BlobPart]));
    setUrl(created);
    return () => URL.revokeObjectURL(created ?? '');
  }, [bytes]);
  return (
    <span className="swatch checker">{url && <img src={url} alt="" draggable={false} />}</span>
  );
}
