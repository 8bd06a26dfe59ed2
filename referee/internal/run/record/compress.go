package record

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"sync"
)

// compressors are reused, since making one takes longer than a quick game does.
var compressors = sync.Pool{
	New: func() any { return gzip.NewWriter(nil) },
}

// quickCompressors give up some size for speed.
var quickCompressors = sync.Pool{
	New: func() any {
		compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // Only an unknown level fails.
		return compressor
	},
}

// compress returns a value as gzipped JSON.
func compress(value any) ([]byte, error) { return compressWith(&compressors, value) }

func compressQuickly(value any) ([]byte, error) { return compressWith(&quickCompressors, value) }

func compressWith(pool *sync.Pool, value any) ([]byte, error) {
	compressor := pool.Get().(*gzip.Writer)
	defer pool.Put(compressor)

	var compressed bytes.Buffer
	compressor.Reset(&compressed)
	if err := json.NewEncoder(compressor).Encode(value); err != nil {
		return nil, err
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	return compressed.Bytes(), nil
}

func decompress(data []byte, target any) error {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return json.NewDecoder(reader).Decode(target)
}
