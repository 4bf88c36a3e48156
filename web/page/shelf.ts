// Saved sculptures, kept in the browser under the time at which each was saved.
const database = 'palpa';
const store = 'sculptures';

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

// A write is over only when its transaction is: a full disk shows no sooner.
async function inStore<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const opening = indexedDB.open(database);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store);
  const opened = await answer(opening);
  try {
    const transaction = opened.transaction(store, mode);
    const request = work(transaction.objectStore(store));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () =>
        reject(transaction.error ?? new Error("the browser's storage failed"));
    });
    return request.result;
  } finally {
    opened.close();
  }
}

/** Takes the place of whatever was saved under that time. */
export async function putOnShelf(bytes: Uint8Array, time: number): Promise<void> {
  await inStore('readwrite', (sculptures) => sculptures.put(bytes, time));
}

/** Newest first. */
export async function listShelf(): Promise<number[]> {
  return (await inStore('readonly', (sculptures) => sculptures.getAllKeys())).map(Number).reverse();
}

export async function takeFromShelf(time: number): Promise<Uint8Array> {
  const bytes: unknown = await inStore('readonly', (sculptures) => sculptures.get(time));
  if (!(bytes instanceof Uint8Array))
    throw new Error('that sculpture is no longer in this browser');
  return bytes;
}
