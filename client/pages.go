package client

import "iter"

type pageInfo struct {
	HasNextPage bool   `json:"hasNextPage"`
	EndCursor   string `json:"endCursor"`
}

// pages yields a list's items, fetching each page only when it is reached. An error is the last thing yielded.
func pages[T any](fetch func(after string) ([]T, pageInfo, error)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		for after := ""; ; {
			items, page, err := fetch(after)
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range items {
				if !yield(&items[i], nil) {
					return
				}
			}
			if !page.HasNextPage {
				return
			}
			after = page.EndCursor
		}
	}
}
